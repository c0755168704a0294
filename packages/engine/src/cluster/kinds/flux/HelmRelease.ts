import type { Health } from '../../../model/Health';
import type { Ref } from '../../../model/Ref';
import { trueCondition } from '../../../model/util/conditions';
import { defineKind, type Edge, type ObjectOf } from '../../fields/defineKind';
import { digest } from '../../fields/digests';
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
import { classifyRelease, keepsFailing } from './classifyRelease';
import {
  dependencyEdges,
  fluxInventoryOf,
  inventory,
  reconcilerSpec,
  resolveSource,
  sourceRef,
} from './fluxFields';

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

export const HelmRelease = defineKind(
  {
    group: 'helm.toolkit.fluxcd.io',
    kind: 'HelmRelease',
    namespaced: true,
    versions: ['v2', 'v2beta2', 'v2beta1'],
    scan: 'required',
    listing: { forEveryPlan: true },
    noun: 'release',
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
      driftDetection: object({ mode: string }),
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
      lastAttemptedRevision: string,
      lastAttemptedGeneration: number,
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
          appVersion: string,
          configDigest: digest,
          lastDeployed: timestamp,
          testHooks: recordOf(object({ phase: string })),
        }),
      ),
    },
  },
  {
    inventory: fluxInventoryOf,
    edges(release, graph): Edge[] {
      const chart = generatedChartOf(release);
      return [
        ...dependencyEdges(release),
        {
          relation: 'sourcedFrom',
          to: (chart && graph.find(chart)) ?? chartSourceOf(release),
        },
      ];
    },
    health: (release, { now }): Health => releaseHealth(release, now),
  },
);
export type HelmRelease = ObjectOf<typeof HelmRelease>;

/** The HelmChart that Flux makes for a release with an inline chart. */
export function generatedChartOf(release: HelmRelease): Ref | undefined {
  const source = release.spec.chart && chartSourceOf(release);
  return (
    source && {
      ...source,
      kind: 'HelmChart',
      name: `${release.namespace}-${release.name}`,
    }
  );
}

export function chartSourceOf(release: HelmRelease): Ref | undefined {
  const { chartRef, chart } = release.spec;
  return resolveSource(release, chartRef ?? chart?.spec?.sourceRef);
}

function releaseHealth(release: HelmRelease, now: number): Health {
  const state = classifyRelease(release, now);
  switch (state) {
    case 'ready':
      return 'healthy';
    case 'suspended':
    case 'progressing':
      return state;
    case 'dependency-not-ready':
    case 'source-not-ready':
      return 'progressing';
    case 'retrying':
      return keepsFailing(release, now) ||
        !trueCondition(release, 'Reconciling')
        ? 'degraded'
        : 'progressing';
    default:
      return 'degraded';
  }
}
