import type { KubeClient } from '../../../kube/KubeClient';
import type { KubeObject, ObjectRef } from '../../../kube/types';
import { waitFor } from '../../../util/waitFor';
import { healthOf } from '../../argo/healthOf';
import { getCondition, removeConditions, setCondition } from '../conditions';
import { fromEntry } from '../inventoryEntries';
import { labelOf } from '../labelOf';
import { NotReadyError } from '../NotReadyError';
import { parseDuration } from '../../../util/parseDuration';
import type { FluxObject } from '../types';
import type { Kustomization } from './types';

type Status = 'Current' | 'InProgress' | 'Failed' | 'NotFound';

/** Waits for what `wait` or `healthChecks` names. As in Flux, nothing else happens to the Kustomization meanwhile. */
export async function checkHealth(
  client: KubeClient,
  destination: KubeClient,
  kustomization: Kustomization,
  revision: string,
): Promise<void> {
  const { spec, status } = kustomization;
  const refs =
    (spec.wait
      ? status.inventory?.entries.map(fromEntry)
      : spec.healthChecks) ?? [];
  if (refs.length === 0) return removeConditions(kustomization, 'Healthy');

  const timeout = spec.timeout ?? spec.interval ?? '10m';
  const progress = `Running health checks for revision ${revision} with a timeout of ${timeout}`;
  setCondition(kustomization, 'Reconciling', 'True', 'Progressing', progress);
  setCondition(kustomization, 'Healthy', 'Unknown', 'Progressing', progress);
  await client.saveStatus(kustomization);

  const began = Date.now();
  let states: { ref: ObjectRef; state: Status }[] = [];
  const describe = (...wanted: Status[]) =>
    states
      .filter(({ state }) => wanted.includes(state))
      .map(({ ref, state }) => `${labelOf(ref)} status: '${state}'`)
      .join(', ');
  const isDecided = async () => {
    states = await Promise.all(
      refs.map(async ref => ({
        ref,
        state: statusOf(await destination.get(ref)),
      })),
    );
    return describe('Failed') || !describe('InProgress', 'NotFound');
  };
  const hasTimedOut = await waitFor(
    'health',
    isDecided,
    parseDuration(timeout),
  ).then(
    () => false,
    () => true,
  );

  const took = `${Date.now() - began}ms`;
  if (!hasTimedOut && !describe('Failed'))
    return setCondition(
      kustomization,
      'Healthy',
      'True',
      'Succeeded',
      `Health check passed in ${took}`,
    );
  const message = `health check failed after ${took}: ${
    hasTimedOut
      ? `timeout waiting for: [${describe('InProgress', 'NotFound')}]`
      : `failed early due to stalled resources: [${describe('Failed')}]`
  }`;
  setCondition(kustomization, 'Healthy', 'False', 'HealthCheckFailed', message);
  throw new NotReadyError('HealthCheckFailed', message);
}

function statusOf(live: KubeObject | undefined): Status {
  if (!live) return 'NotFound';
  const has = (type: string) => getCondition(live as FluxObject, type)?.status;
  const health = healthOf(live);
  // A Flux object has no status at all until its controller has seen it.
  const observed =
    live.status?.observedGeneration ??
    (live.apiVersion.includes('.fluxcd.io/') ? -1 : live.metadata.generation);
  if (observed !== live.metadata.generation) return 'InProgress';
  if (health === 'Degraded' || has('Stalled') === 'True') return 'Failed';
  return health === 'Progressing' || (has('Ready') ?? 'True') !== 'True'
    ? 'InProgress'
    : 'Current';
}
