import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  message,
  number,
  object,
  recordOf,
  string,
  timestamp,
} from '../../fields/readers';
import { inventory, reconcilerSpec, sourceRef } from './fluxFields';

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
