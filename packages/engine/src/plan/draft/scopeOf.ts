import { seatOf } from '../../cluster/sitesOf';
import { Ref } from '../../model/Ref';
import { isInScope, Scope } from '../../model/Scope';
import { Draft } from './Draft';
import { PlanRequest } from './PlanRequest';

/**
 * Nothing for a request that takes the whole component.
 *
 * @public
 */
export function scopeOf({
  environment,
  options: { namespaces } = {},
}: Pick<PlanRequest, 'environment' | 'options'>): Scope | undefined {
  if (!namespaces) return environment;
  return {
    ...environment,
    within: [...(environment?.within ?? []), { namespaces }],
  };
}

export function isWithinScope({ graph, request }: Draft, ref: Ref): boolean {
  const scope = scopeOf(request);
  const { cluster, namespace } = seatOf(graph, ref);
  return !scope || isInScope(scope, cluster, namespace);
}
