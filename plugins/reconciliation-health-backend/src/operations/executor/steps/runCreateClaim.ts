import { ClaimStep, listRefs } from 'reconciliation-health-engine';
import { mayBeApplied, OperationRun, RunStep } from '../run/OperationRun';
import {
  done,
  failed,
  isRefusal,
  skipped,
  StepResult,
} from '../run/StepResult';
import { hasLostNamespace } from '../run/hasLostNamespace';
import { raiseAlarm } from '../run/raiseAlarm';
import { checkBeforeWrite } from '../run/checkBeforeWrite';

export async function runCreateClaim(
  run: OperationRun,
  step: RunStep<ClaimStep>,
): Promise<StepResult> {
  const { ref, manifest } = step;
  if (await hasLostNamespace(run, ref))
    return failed(
      `${listRefs([
        ref,
      ])} cannot be created, because its namespace was deleted.`,
    );
  // The wait that follows says whether it has the volume.
  if (await run.client.get(ref))
    return done(
      mayBeApplied(step)
        ? 'Created.'
        : 'Something else has already created it.',
    );
  const { objection } = await checkBeforeWrite(run, step);
  if (objection) return failed(objection);
  try {
    await run.send(step, () => run.client.create(ref, { ...manifest }));
    return done('Created.');
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await raiseAlarm(run, {
      code: 'claim-refused',
      message: `The cluster refused to create the claim, so apply its manifest yourself. ${error.message}`,
      ref,
    });
    return skipped('The cluster refused it.');
  }
}
