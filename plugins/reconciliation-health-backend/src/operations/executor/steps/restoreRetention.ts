import type { PlanNote } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import type { OperationRun } from '../OperationRun';

/** Sets a volume back to Retain, if the plan promised that and it still serves the same claim. Says how that went. */
export async function restoreRetention(
  run: OperationRun,
  { code, ref }: PlanNote,
): Promise<PlanNote | undefined> {
  const { mandate, progress } = run.operation;
  const { claim, volume } =
    [...mandate.plan.volumes, ...(progress.volumes ?? [])].find(
      fate => fate.mustRetain && fate.volume?.uid === ref?.uid,
    ) ?? {};
  if (code !== 'retention-lost' || !claim || !volume) return undefined;
  await run.save();
  try {
    const { client } = await run.cluster();
    await client.patch(volume, [
      { op: 'test', path: '/metadata/uid', value: volume.uid },
      { op: 'test', path: '/spec/claimRef/namespace', value: claim.namespace },
      { op: 'test', path: '/spec/claimRef/name', value: claim.name },
      {
        op: 'add',
        path: '/spec/persistentVolumeReclaimPolicy',
        value: 'Retain',
      },
    ]);
    return {
      code: 'retention-restored',
      message: `Volume \`${volume.name}\` was set back to Retain.`,
      ref,
    };
  } catch (error) {
    return {
      code,
      message: `Volume \`${
        volume.name
      }\` could not be set back to Retain. ${describeError(error)}`,
      ref,
    };
  }
}
