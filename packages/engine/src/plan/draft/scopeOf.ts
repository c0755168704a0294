import { Namespace } from '../../cluster/kinds/core/Namespace';
import { kindKey, Ref } from '../../model/Ref';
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
  const namespace =
    kindKey(ref) === kindKey(Namespace) ? ref.name : ref.namespace;
  return !scope || isInScope(scope, graph.of(ref).identity?.name, namespace);
}
