import { kinds, type Lab, type ObjectRef } from '..';

/** Shorthands for one test, which works in a new namespace of its own. */
export async function labProbes(lab: Lab, namespace: string) {
  await lab.apply({ ...kinds.namespace, metadata: { name: namespace } });
  const ref = (kind: keyof typeof kinds, name: string) => ({
    ...kinds[kind],
    namespace,
    name,
  });
  /** Polls until the object contains `shape`. A timeout shows the last difference. */
  const becomes = (target: ObjectRef, shape: object) =>
    lab.waitFor(`${target.kind} ${target.name}`, async () => {
      const object = await lab.get(target);
      expect(object).toMatchObject(shape);
      return object;
    });
  return {
    namespace,
    ref,
    becomes,
    goes: (target: ObjectRef) =>
      lab.waitFor(
        `${target.kind} ${target.name} to go`,
        async () => !(await lab.get(target)),
      ),
    hasCondition: (target: ObjectRef, condition: object) =>
      becomes(target, { status: { conditions: including(condition) } }),
    configMap: (name: string, annotations = {}, data = {}) => ({
      ...kinds.configMap,
      metadata: { namespace, name, annotations },
      data,
    }),
    /** The names of the ConfigMaps that the test made. */
    configMaps: async () =>
      (await lab.list({ ...kinds.configMap, namespace }))
        .map(({ metadata }) => metadata.name)
        .filter(name => name !== 'kube-root-ca.crt'),
  };
}

export function including(shape: object) {
  return expect.arrayContaining([expect.objectContaining(shape)]);
}
