import type { Ref } from '../model/Ref';
import { defineKind, type ObjectOf } from './defineKind';
import {
  arrayOf,
  boolean,
  derived,
  message,
  number,
  object,
  present,
  recordOf,
  string,
  timestamp,
} from './readers';
import { testedPaths } from './testedPaths';

const sourceRef = object({ kind: string, name: string, namespace: string });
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

const inventory = derived(
  object({
    entries: arrayOf(derived(object({ id: string }), parseInventoryId)),
  }),
  ({ entries }) => entries ?? [],
);

const reconcilerSpec = {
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

const releaseAction = object({
  timeout: string,
  strategy: object({ name: string }),
  remediation: object({
    retries: number,
    strategy: string,
    remediateLastFailure: boolean,
    ignoreTestFailures: boolean,
  }),
});

export const HelmRelease = defineKind({
  group: 'helm.toolkit.fluxcd.io',
  kind: 'HelmRelease',
  namespaced: true,
  versions: ['v2', 'v2beta2', 'v2beta1'],
  spec: {
    ...reconcilerSpec,
    releaseName: string,
    storageNamespace: string,
    chart: object({
      spec: object({ chart: message, version: string, sourceRef }),
    }),
    chartRef: sourceRef,
    install: releaseAction,
    upgrade: releaseAction,
    test: object({ ignoreFailures: boolean }),
    uninstall: object({
      timeout: string,
      disableHooks: boolean,
      keepHistory: boolean,
      deletionPropagation: string,
    }),
  },
  status: {
    helmChart: string,
    storageNamespace: string,
    lastAttemptedReleaseAction: string,
    lastAppliedRevision: string,
    lastReleaseRevision: number,
    lastHandledReconcileAt: string,
    lastHandledForceAt: string,
    lastHandledResetAt: string,
    failures: number,
    installFailures: number,
    upgradeFailures: number,
    inventory,
    history: arrayOf(
      object({
        name: string,
        namespace: string,
        version: number,
        status: string,
        chartName: string,
        chartVersion: string,
        lastDeployed: timestamp,
        testHooks: recordOf(object({ phase: string })),
      }),
    ),
  },
});
export type HelmRelease = ObjectOf<typeof HelmRelease>;

export const Kustomization = defineKind({
  group: 'kustomize.toolkit.fluxcd.io',
  kind: 'Kustomization',
  namespaced: true,
  spec: {
    ...reconcilerSpec,
    sourceRef,
    path: string,
    prune: boolean,
    deletionPolicy: string,
    patches: arrayOf(
      derived(
        object({
          patch: testedPaths,
          target: object({ kind: string, name: string, labelSelector: string }),
        }),
        ({ patch = [], target }) => ({ testedPaths: patch, target }),
      ),
    ),
  },
  status: {
    inventory,
    lastAppliedRevision: string,
    lastAttemptedRevision: string,
  },
});
export type Kustomization = ObjectOf<typeof Kustomization>;

export const FLUX_SOURCE_GROUP = 'source.toolkit.fluxcd.io';

export const fluxSourceKinds = [
  'GitRepository',
  'OCIRepository',
  'HelmRepository',
  'HelmChart',
  'Bucket',
].map(kind =>
  defineKind({
    group: FLUX_SOURCE_GROUP,
    kind,
    namespaced: true,
    spec: {
      suspend: boolean,
      type: string,
      url: message,
      chart: message,
      version: string,
      sourceRef,
    },
    status: { artifact: present },
  }),
);
export type FluxSource = ObjectOf<(typeof fluxSourceKinds)[number]>;
