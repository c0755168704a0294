import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import { splitApiVersion } from '../../kube/splitApiVersion';
import type { KubeObject } from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import { timestamp } from '../../util/timestamp';
import { isDefinition } from '../runtime/placeObject';
import { fieldManager, syncOption, waveOf } from './conventions';
import { healthOf } from './healthOf';
import type { ApplicationDraft, Member, Operation } from './types';

type Progress = Pick<
  NonNullable<ApplicationDraft['status']['operationState']>,
  'phase' | 'message'
>;

/** The sync that the Application's policy starts by itself, if any. */
export function automatedOperation(
  app: ApplicationDraft,
  members: Member[],
  revision: string,
): Operation | undefined {
  const { automated } = app.spec.syncPolicy ?? {};
  if (
    !automated ||
    automated.enabled === false ||
    app.metadata.deletionTimestamp
  )
    return undefined;
  const canFix = (member: Member) =>
    member.desired
      ? !member.isSynced
      : automated.prune && isPrunable(app, member);
  if (!members.some(canFix)) return undefined;
  const last = app.status.operationState;
  const hasTried =
    last?.syncResult?.revision === revision &&
    last.syncResult.source?.path === app.spec.source?.path;
  if (hasTried && !(automated.selfHeal && last.phase === 'Succeeded'))
    return undefined;
  return {
    initiatedBy: { automated: true },
    sync: { revision, prune: automated.prune },
  };
}

/** Takes the Application's operation as far as it can go now. */
export async function advanceOperation(
  client: KubeClient,
  app: ApplicationDraft,
  members: Member[],
  revision: string,
): Promise<void> {
  const { operation = {}, status } = app;
  const running = status.operationState?.finishedAt
    ? undefined
    : status.operationState;
  const progress: Progress =
    running?.phase === 'Terminating'
      ? { phase: 'Failed', message: 'Operation terminated' }
      : await applyWaves(client, app, members).catch(error => ({
          phase: 'Failed',
          message: `one or more objects failed to apply, reason: ${messageOf(
            error,
          )}`,
        }));
  const isOver = progress.phase !== 'Running';
  status.operationState = {
    ...progress,
    operation,
    startedAt: running?.startedAt ?? timestamp(),
    finishedAt: isOver ? timestamp() : undefined,
    syncResult: { revision, source: app.spec.source },
  };
  if (isOver) delete app.operation;
}

async function applyWaves(
  client: KubeClient,
  app: ApplicationDraft,
  members: Member[],
): Promise<Progress> {
  const { namespace } = app.spec.destination;
  if (namespace && syncOption(app, undefined, 'CreateNamespace') === 'true') {
    await client.apply(
      { ...kinds.namespace, metadata: { name: namespace } },
      fieldManager,
    );
  }
  const wave = (member: Member) => waveOf(member.desired ?? member.object);
  const waves = [...new Set(members.map(wave))].sort((a, b) => a - b);
  for (const current of waves) {
    const inWave = members
      .filter(member => wave(member) === current)
      .sort(
        (a, b) =>
          Number(isDefinition(b.object)) - Number(isDefinition(a.object)),
      );
    const applied: KubeObject[] = [];
    for (const member of inWave) {
      const { desired, object, isSynced } = member;
      if (desired)
        applied.push(
          isSynced ? object : await client.apply(desired, fieldManager),
        );
      else if (app.operation?.sync?.prune && isPrunable(app, member)) {
        await client.delete(refOf(object), { propagationPolicy: 'Foreground' });
      }
    }
    if (current === waves.at(-1)) break;
    if (applied.some(live => healthOf(live) === 'Degraded')) {
      return {
        phase: 'Failed',
        message: 'one or more synchronization tasks completed unsuccessfully',
      };
    }
    const awaited = applied.find(live => healthOf(live) !== 'Healthy');
    if (awaited) {
      const label = `${splitApiVersion(awaited.apiVersion).group}/${
        awaited.kind
      }/${awaited.metadata.name}`;
      return {
        phase: 'Running',
        message: `waiting for healthy state of ${label}`,
      };
    }
  }
  return { phase: 'Succeeded', message: 'successfully synced (all tasks run)' };
}

function isPrunable(app: ApplicationDraft, { object }: Member): boolean {
  return (
    !object.metadata.deletionTimestamp &&
    syncOption(app, object, 'Prune') !== 'false'
  );
}
