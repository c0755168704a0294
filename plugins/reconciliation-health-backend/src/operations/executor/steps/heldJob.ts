import type { RawObject } from 'backstage-plugin-reconciliation-health-node';
import {
  PreconditionFailed,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import {
  isRecreation,
  judgeTeardown,
  listRefs,
  refKey,
  toRef,
  type CreateStep,
} from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { openCopy } from '../run/copyCipher';
import { mayBeApplied, OperationRun, type RunStep } from '../run/OperationRun';
import { persist } from '../run/persist';
import { raiseAlarm } from '../run/raiseAlarm';
import { isFinal } from '../run/StepResult';
import { OPERATION_ANNOTATION, readAttempt } from './readAttempt';
import { readOutcome } from './readOutcome';

interface Owner {
  kind?: string;
  controller?: boolean;
}

const TTL_PATH = '/spec/ttlSecondsAfterFinished';

function ownersOf({ metadata }: RawObject): Owner[] {
  return (metadata.ownerReferences ?? []) as Owner[];
}

function isSchedule({ kind, controller }: Owner): boolean {
  return kind === 'CronJob' && controller === true;
}

/** The Job without its TTL, and with a CronJob that owns it but does not control it, and so does not prune it. */
export function heldJob(copy: RawObject, operationId: string): RawObject {
  const { ttlSecondsAfterFinished: _ttl, ...spec } = copy.spec as Record<
    string,
    unknown
  >;
  return {
    ...copy,
    spec,
    metadata: {
      ...copy.metadata,
      annotations: {
        ...copy.metadata.annotations,
        [OPERATION_ANNOTATION]: operationId,
      },
      ownerReferences: ownersOf(copy).map(owner =>
        isSchedule(owner) ? { ...owner, controller: false } : owner,
      ),
    },
  };
}

async function handBack(
  run: OperationRun,
  { ref }: RunStep<CreateStep>,
): Promise<void> {
  const { client, operation } = run;
  const { job, pods } = await readAttempt(run, ref);
  if (!job) return;
  const { progress, copies } = operation;
  const hasEnded = ['succeeded', 'failed'].includes(
    judgeTeardown([job, ...pods], new Date()).state,
  );
  // It may be gone a moment from now.
  if (hasEnded && !progress.saved.some(saved => saved.ref.uid === job.uid)) {
    progress.saved.push(
      await readOutcome(client, {
        ref: toRef(job),
        pods,
        earlier: progress.saved,
      }),
    );
  }
  await run.save();
  const copy = openCopy(copies[refKey(ref)], run.copyKey);
  const ttl = valueAt(copy, TTL_PATH);
  await client.patch(toRef(job), [
    ...(ttl === undefined
      ? []
      : [{ op: 'add' as const, path: TTL_PATH, value: ttl }]),
    ...(ownersOf(copy).some(isSchedule)
      ? [
          {
            op: 'add' as const,
            path: '/metadata/ownerReferences',
            value: ownersOf(copy),
          },
        ]
      : []),
    {
      op: 'remove',
      path: `/metadata/annotations/${OPERATION_ANNOTATION.replace('/', '~1')}`,
    },
  ]);
}

const ATTEMPTS = 8;

/** Gives each Job that the operation has held its TTL and its CronJob back, however the operation ends. */
export async function handBackJobs(run: OperationRun): Promise<void> {
  for (const step of run.steps) {
    if (!isRecreation(step) || !step.holdsJob || !mayBeApplied(step)) continue;
    try {
      await persist(() => handBack(run, step), {
        signal: run.signal,
        goOn: (error, attempt) => !isFinal(error) && attempt < ATTEMPTS,
      });
    } catch (error) {
      run.signal.throwIfAborted();
      if (error instanceof PreconditionFailed) continue;
      await raiseAlarm(run, {
        code: 'job-held',
        message: `No TTL or history limit will remove ${listRefs([
          step.ref,
        ])}, so purge it once it has ended. ${describeError(error)}`,
        ref: step.ref,
      });
    }
  }
}
