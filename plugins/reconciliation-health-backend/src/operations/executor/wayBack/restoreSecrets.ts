import { skipped } from '../run/StepResult';
import { runRestoreSecret } from '../steps/runRestoreSecret';
import { endStep } from '../steps/runStep';
import { WayBack } from './WayBack';

/** For a release that was uninstalled before the operation stopped, and that is installed again all the same. */
export async function restoreSecrets(wayBack: WayBack): Promise<void> {
  const { run } = wayBack;
  if (!run.isPastReturn) return;
  for (const step of run.steps) {
    if (
      !('restores' in step) ||
      !step.restores.isOwnCopy ||
      step.restores.onlyChecks ||
      step.progress.state === 'done'
    )
      continue;
    const result = await wayBack.attempt(async () => {
      const old = run.plan.target && (await run.client.get(run.plan.target));
      // An uninstall that still runs would delete it again, or wait for it to go.
      return step.restores.isHook || old?.metadata.uid === run.plan.target?.uid
        ? skipped('It was not put back.')
        : runRestoreSecret(run, step);
    });
    await endStep(run, step, result);
    if (result.state !== 'done')
      wayBack.looseEnds.push({
        kind: 'secret-not-restored',
        ref: step.restores.from,
        detail: step.ref.name,
      });
  }
}
