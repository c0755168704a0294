import { Namespace } from '../../cluster/kinds/core/Namespace';
import { type Ref, toRef } from '../../model/Ref';
import type { ComponentRecord } from './Plan';
import { sortedRefs } from './waitSteps';

type Namespaces = Pick<ComponentRecord, 'namespaces' | 'otherNamespaces'>;

/** @public */
export function namespaceRef(name: string, cluster?: string): Ref {
  return toRef({ group: Namespace.group, kind: Namespace.kind, name, cluster });
}

/**
 * A component's namespaces in all clusters.
 * @public
 */
export function namespacesOf(record: ComponentRecord | undefined): Ref[] {
  return [
    ...(record?.namespaces ?? []).map(name => namespaceRef(name)),
    ...(record?.otherNamespaces ?? []),
  ];
}

export function recordNamespaces(refs: readonly Ref[]): Namespaces {
  const sorted = sortedRefs(refs);
  const others = sorted.filter(({ cluster }) => cluster);
  return {
    namespaces: sorted
      .filter(({ cluster }) => !cluster)
      .map(({ name }) => name),
    ...(others.length > 0 && { otherNamespaces: others }),
  };
}
