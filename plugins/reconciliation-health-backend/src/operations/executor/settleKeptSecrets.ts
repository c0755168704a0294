import { KeptSecret, KeptSecretStore } from '../../database/KeptSecretStore';
import { describeError } from '../../util/describeError';
import { Ending } from '../store/StoredOperation';
import { mayBeApplied, OperationRun } from './run/OperationRun';
import { hasSameValues, keepStepsOf, openSecret } from './run/keptSecrets';

/** A copy of a Secret that still stands guards nothing. After a removal that stopped half-way, it may yet go. */
async function dropNeedlessCopies(
  run: OperationRun,
  ending: Ending,
): Promise<void> {
  const store = new KeptSecretStore(run.services.db);
  const operationId = run.operation.heading.id;
  for (const { ref, keeps } of keepStepsOf(run).filter(
    ({ progress }) => progress.keptVersion,
  )) {
    const live = (await run.client.get(ref))?.metadata;
    // A hook that is spared stands only until the next install.
    const isSpared =
      ending.state === 'succeeded' &&
      run.plan.component?.spares.some(spare => spare.ref.uid === ref.uid);
    const stands =
      live && live.uid === ref.uid && !live.deletionTimestamp && !isSpared;
    // A parent that has been told of a change in Git may prune it at any moment.
    const isSafe =
      ending.state === 'succeeded' ||
      !(
        run.isPastReturn ||
        run.steps.some(
          ({ phase, progress }) => phase === 'git' && progress.startedAt,
        )
      );
    for (const data of keeps.with.map(one => run.keyOfData(one))) {
      const copies = (await store.keptWith(data)).filter(
        ({ name }) => name === ref.name,
      );
      const own = copies.find(one => one.operationId === operationId);
      // One with other values stays even if it has been back, since a chart may have overwritten it there.
      const isRepeat = (other: KeptSecret) =>
        own && other !== own && isSameAs(run, other, own);
      for (const copy of stands && isSafe
        ? copies.filter(one => one === own)
        : copies.filter(isRepeat))
        await run.changeKeptSecrets(fenced => fenced.drop(data, copy));
    }
  }
}

function isSameAs(run: OperationRun, a: KeptSecret, b: KeptSecret): boolean {
  return hasSameValues(openSecret(run, a), openSecret(run, b));
}

/** At an operation's end: the Secrets go with data that was purged, and no copy is kept that nothing needs. */
export async function settleKeptSecrets(
  run: OperationRun,
  ending: Ending,
): Promise<void> {
  // Where something else removed the volume first, its disk may still exist.
  const purged = run.steps.filter(
    step =>
      step.purpose === 'destroy' &&
      mayBeApplied(step) &&
      ending.state === 'succeeded',
  );
  for (const { ref } of purged)
    await run.changeKeptSecrets(store => store.drop(run.keyOfData(ref)));

  await dropNeedlessCopies(run, ending).catch(error => {
    run.signal.throwIfAborted();
    run.services.logger.warn(
      `Operation ${
        run.operation.heading.id
      } keeps copies of Secrets that may not be needed: ${describeError(
        error,
      )}`,
    );
  });
}
