import type { Health } from '../../../model/Health';
import type { Ref } from '../../../model/Ref';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { digest } from '../../fields/digests';
import { automatedSync, pauseMarkOf } from '../../fields/pauseMark';
import {
  arrayOf,
  boolean,
  isRecord,
  message,
  number,
  object,
  present,
  string,
  strings,
  timestamp,
} from '../../fields/readers';
import { withSyncFacts } from './withSyncFacts';

const source = object({
  repoURL: message,
  path: string,
  chart: string,
  targetRevision: string,
});
/** Helm values and other settings can hold secrets, so a digest stands for each. */
const syncedSource = object({
  repoURL: message,
  path: string,
  chart: string,
  helm: digest,
  kustomize: digest,
});

const synced = {
  revision: string,
  revisions: strings,
  source: syncedSource,
  sources: arrayOf(syncedSource),
};

const resource = {
  group: string,
  kind: string,
  namespace: string,
  name: string,
  status: string,
};
const health = object({
  status: string,
  message,
  lastTransitionTime: timestamp,
});

const argoHealth = new Map<string | undefined, Health>([
  ['Healthy', 'healthy'],
  ['Progressing', 'progressing'],
  ['Missing', 'progressing'],
  ['Degraded', 'degraded'],
  ['Suspended', 'suspended'],
]);

export const Application = defineKind(
  {
    group: 'argoproj.io',
    kind: 'Application',
    namespaced: true,
    scan: 'required-if-listed',
    listing: { forEveryPlan: true },
    convert: withSyncFacts,
    specOf: ({ spec, operation }) => ({
      ...(isRecord(spec) ? spec : {}),
      operation,
    }),
    spec: {
      project: string,
      destination: object({ server: message, name: string, namespace: string }),
      source,
      sources: arrayOf(source),
      syncPolicy: object({
        automated: automatedSync,
        syncOptions: strings,
      }),
      ignoreDifferences: arrayOf(
        object({
          kind: string,
          name: string,
          jsonPointers: strings,
          jqPathExpressions: strings,
          managedFieldsManagers: strings,
        }),
      ),
      /** The top-level `operation`: a sync is running. */
      operation: present,
    },
    status: {
      sync: object({
        status: string,
        revision: string,
        revisions: strings,
        /** The revision and the source that it is compared with are those of the last sync, which was of all resources. */
        isOfLastSync: boolean,
        /** The spec's source is not the one that it was compared with. */
        isOfEarlierSource: boolean,
      }),
      health,
      controllerNamespace: string,
      reconciledAt: timestamp,
      /** The syncs that succeeded, oldest first. */
      history: arrayOf(
        object({
          ...synced,
          id: number,
          deployStartedAt: timestamp,
          deployedAt: timestamp,
        }),
      ),
      operationState: object({
        phase: string,
        message,
        startedAt: timestamp,
        finishedAt: timestamp,
        retryCount: number,
        /** How often this revision has been healed. */
        selfHeals: number,
        /** Set on a sync that an operation of ours asked for. */
        request: string,
        syncResult: object({
          ...synced,
          resources: arrayOf(
            object({
              ...resource,
              hookType: string,
              hookPhase: string,
              message,
            }),
          ),
        }),
      }),
      resources: arrayOf(
        object({
          ...resource,
          hook: boolean,
          syncWave: number,
          health,
          requiresPruning: boolean,
          requiresDeletionConfirmation: boolean,
        }),
      ),
    },
  },
  {
    inventory: (application): Ref[] =>
      (application.status.resources ?? []).flatMap(
        ({ group = '', kind, namespace, name }) =>
          kind && name ? [{ group, kind, namespace, name }] : [],
      ),
    health(application): Health {
      const { status } = application;
      if (isFrozen(application) || isSyncPaused(application))
        return 'suspended';
      if (
        hasFailedSync(application) ||
        status.conditions?.some(({ type }) => type?.endsWith('Error'))
      )
        return 'degraded';
      return argoHealth.get(status.health?.status) ?? 'unknown';
    },
    hasGrace: true,
  },
);
export type Application = ObjectOf<typeof Application>;

/** A failed sync is history once all is in sync, unless a hook failed: hooks do not count towards being in sync. */
export function hasFailedSync({ status }: Application): boolean {
  const { phase = '', syncResult } = status.operationState ?? {};
  return (
    ['Failed', 'Error'].includes(phase) &&
    (status.sync?.status !== 'Synced' ||
      (syncResult?.resources ?? []).some(
        result =>
          result.hookType &&
          ['Failed', 'Error'].includes(result.hookPhase ?? ''),
      ))
  );
}

/** What Go's `strconv.ParseBool` takes for true. */
const GO_TRUE = /^(?:1|t|T|true|True|TRUE)$/;

export const SKIP_RECONCILE = 'argocd.argoproj.io/skip-reconcile';

export function isFrozen({ annotations }: Application): boolean {
  return GO_TRUE.test(annotations[SKIP_RECONCILE] ?? '');
}

export function isSyncRunning({ status }: Application): boolean {
  const { phase } = status.operationState ?? {};
  return phase === 'Running' || phase === 'Terminating';
}

export function syncsAutomatically({ spec }: Application): boolean {
  const { automated } = spec.syncPolicy ?? {};
  return automated !== undefined && automated.enabled !== false;
}

/** A rollback has turned its automatic sync off, and nobody has turned that on since. */
export function isSyncPaused(application: Application): boolean {
  return (
    pauseMarkOf(application)?.automated !== undefined &&
    !syncsAutomatically(application)
  );
}

export function sourcesOf({ spec }: Application) {
  return spec.sources?.length ? spec.sources : [spec.source ?? []].flat();
}
