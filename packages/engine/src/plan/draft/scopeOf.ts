import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { GroupKind, kindKey, Ref } from '../../model/Ref';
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

/** It lives where its tool runs, which says nothing of where it deploys to. */
export function isGitOpsPlumbing({ group, kind }: GroupKind): boolean {
  return (
    group.endsWith('.toolkit.fluxcd.io') ||
    (group === Application.group && kind.startsWith('App'))
  );
}

export function isWithinScope({ graph, request }: Draft, ref: Ref): boolean {
  const scope = scopeOf(request);
  const namespace =
    kindKey(ref) === kindKey(Namespace) ? ref.name : ref.namespace;
  return !scope || isInScope(scope, graph.of(ref).identity?.name, namespace);
}
