import type { Snapshot } from 'reconciliation-health-engine';
import { kinds } from 'reconciliation-health-lab';

export const readEverything = [
  { apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] },
];

export function namespace(name: string) {
  return { ...kinds.namespace, metadata: { name } };
}

/** Suspended, so that it stays as it is. */
export function job(name: string, inNamespace = 'default') {
  const containers = [{ name: 'main', image: 'registry.example/job:1' }];
  return {
    ...kinds.job,
    metadata: { name, namespace: inNamespace },
    spec: {
      suspend: true,
      template: { spec: { restartPolicy: 'Never', containers } },
    },
  };
}

export function definition(kind: string, group: string, versions = ['v1']) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    ...kinds.crd,
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: versions.map((name, at) => ({
        name,
        served: true,
        storage: at === 0,
        schema: { openAPIV3Schema },
      })),
    },
  };
}

export function coverageOf({ coverage }: Snapshot, kind: string) {
  return coverage.find(entry => entry.kind === kind);
}

export function namesOf({ objects }: Snapshot, kind: string): string[] {
  return objects
    .filter(object => object.kind === kind)
    .map(({ name }) => name)
    .sort();
}
