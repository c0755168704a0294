import type { Ref } from '../../../model/Ref';
import {
  arrayOf,
  boolean,
  derived,
  object,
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
