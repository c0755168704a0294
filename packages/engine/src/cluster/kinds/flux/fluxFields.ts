import type { ClusterObject } from '../../../model/ClusterObject';
import type { Ref } from '../../../model/Ref';
import type { Edge } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  derived,
  type Fields,
  object,
  type Read,
  string,
} from '../../fields/readers';

export const sourceRef = object({
  kind: string,
  name: string,
  namespace: string,
});
const dependsOn = arrayOf(object({ name: string, namespace: string }));

/** An id is `<namespace>_<name>_<group>_<kind>`, and `__` in the name stands for a colon. */
function parseInventoryId({ id }: { id?: string }): Ref | undefined {
  const [, namespace, name, group, kind] =
    /^([^_]*)_(.+)_([^_]*)_([^_]+)$/.exec(id ?? '') ?? [];
  if (!kind) return undefined;
  return {
    group,
    kind,
    ...(namespace ? { namespace } : {}),
    name: name.replaceAll('__', ':'),
  };
}

export const inventory = derived(
  object({
    entries: arrayOf(derived(object({ id: string }), parseInventoryId)),
  }),
  ({ entries }) => entries ?? [],
);

export const reconcilerSpec = {
  suspend: boolean,
  interval: string,
  timeout: string,
  dependsOn,
  targetNamespace: string,
  serviceAccountName: string,
  kubeConfig: object({
    secretRef: object({ name: string }),
    configMapRef: object({ name: string }),
  }),
};

export const FLUX_SOURCE_GROUP = 'source.toolkit.fluxcd.io';

type Reconciler = ClusterObject & {
  spec: Fields<typeof reconcilerSpec>;
  status: { inventory?: Ref[] };
};

export function fluxInventoryOf({ status }: Reconciler): Ref[] {
  return status.inventory ?? [];
}

export function dependenciesOf(reconciler: Reconciler): Ref[] {
  const { group, kind } = reconciler;
  return (reconciler.spec.dependsOn ?? []).flatMap(
    ({ name, namespace = reconciler.namespace }) =>
      name ? [{ group, kind, namespace, name }] : [],
  );
}

export function dependencyEdges(reconciler: Reconciler): Edge[] {
  return dependenciesOf(reconciler).map(to => ({ relation: 'dependsOn', to }));
}

export function resolveSource(
  holder: Ref,
  { kind, name, namespace = holder.namespace }: Read<typeof sourceRef> = {},
): Ref | undefined {
  return kind && name
    ? { group: FLUX_SOURCE_GROUP, kind, namespace, name }
    : undefined;
}
