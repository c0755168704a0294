import type { ClusterObject } from '../../model/ClusterObject';
import type { Health } from '../../model/Health';
import { conditionOf } from '../../model/util/conditions';

export function byCondition(type: string, otherwise: Health) {
  return (object: ClusterObject): Health => {
    const status = conditionOf(object, type)?.status;
    if (!status) return 'unknown';
    return status === 'True' ? 'healthy' : otherwise;
  };
}

export function byPhase(phases: Record<string, Health>) {
  const known = new Map<string | undefined, Health>(Object.entries(phases));
  return ({ status }: { status: { phase?: string } }): Health =>
    known.get(status.phase) ?? 'unknown';
}
