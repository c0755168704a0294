import { defineKind, type ObjectOf } from '../../fields/defineKind';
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

const source = object({ repoURL: message, path: string, chart: string });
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

export const Application = defineKind({
  group: 'argoproj.io',
  kind: 'Application',
  namespaced: true,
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
      automated: object({
        enabled: boolean,
        selfHeal: boolean,
        prune: boolean,
      }),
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
    sync: object({ status: string }),
    health,
    reconciledAt: timestamp,
    operationState: object({
      phase: string,
      message,
      startedAt: timestamp,
      finishedAt: timestamp,
      retryCount: number,
      syncResult: object({
        resources: arrayOf(
          object({ ...resource, hookType: string, hookPhase: string, message }),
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
});
export type Application = ObjectOf<typeof Application>;
