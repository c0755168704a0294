import type { Condition, KubeObject } from '../../kube/types';
import type { Health } from './types';

type Fields = Partial<Record<string, number>>;

const bestFirst: Health[] = [
  'Healthy',
  'Suspended',
  'Progressing',
  'Missing',
  'Degraded',
];

export function worstHealth(healths: Health[]): Health {
  return bestFirst[
    Math.max(0, ...healths.map(health => bestFirst.indexOf(health)))
  ];
}

export function healthOf(live: KubeObject | undefined): Health {
  if (!live) return 'Missing';
  if (live.metadata.deletionTimestamp) return 'Progressing';
  const { kind, metadata, spec = {}, status = {} } = live;
  const conditions = (status.conditions ?? []) as Condition[];
  const isTrue = (type: string) =>
    conditions.some(
      condition => condition.type === type && condition.status === 'True',
    );
  const once = (isDone: boolean): Health =>
    isDone ? 'Healthy' : 'Progressing';
  const hasRolledOut = (wanted: unknown, ...fields: string[]) =>
    status.observedGeneration === metadata.generation &&
    fields.every(field => ((status as Fields)[field] ?? 0) === wanted);

  switch (kind) {
    case 'Deployment':
      if (
        conditions.some(({ reason }) => reason === 'ProgressDeadlineExceeded')
      )
        return 'Degraded';
      return once(
        hasRolledOut(
          spec.replicas,
          'replicas',
          'updatedReplicas',
          'availableReplicas',
        ),
      );
    case 'StatefulSet':
      return once(hasRolledOut(spec.replicas, 'readyReplicas'));
    case 'DaemonSet':
      return once(
        hasRolledOut(
          status.desiredNumberScheduled,
          'updatedNumberScheduled',
          'numberAvailable',
        ),
      );
    case 'PersistentVolumeClaim':
      return status.phase === 'Lost'
        ? 'Degraded'
        : once(status.phase === 'Bound');
    case 'Job':
      if (isTrue('Failed')) return 'Degraded';
      return isTrue('Suspended') ? 'Suspended' : once(isTrue('Complete'));
    default:
      return 'Healthy';
  }
}
