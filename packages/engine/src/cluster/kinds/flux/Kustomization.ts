import type { Health } from '../../../model/Health';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  derived,
  object,
  string,
  timestamp,
} from '../../fields/readers';
import { isRoutineAttempt } from './attempts';
import {
  dependencyEdges,
  inventory,
  fluxInventoryOf,
  reconcilerSpec,
  resolveSource,
  sourceRef,
} from './fluxFields';
import { fluxHealth } from './fluxHealth';
import { testedPaths } from './testedPaths';

export const Kustomization = defineKind(
  {
    group: 'kustomize.toolkit.fluxcd.io',
    kind: 'Kustomization',
    namespaced: true,
    scan: 'required',
    listing: { forEveryPlan: true },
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
            target: object({
              kind: string,
              name: string,
              labelSelector: string,
            }),
          }),
          ({ patch = [], target }) => ({ testedPaths: patch, target }),
        ),
      ),
    },
    status: {
      inventory,
      lastAppliedRevision: string,
      lastAttemptedRevision: string,
      lastHandledReconcileAt: string,
      /** Newest first. All attempts with the same manifests and the same outcome share an entry. */
      history: arrayOf(
        object({
          firstReconciled: timestamp,
          lastReconciled: timestamp,
          lastReconciledStatus: string,
          metadata: object({ revision: string }),
        }),
      ),
    },
  },
  {
    inventory: fluxInventoryOf,
    edges: kustomization => [
      ...dependencyEdges(kustomization),
      {
        relation: 'sourcedFrom',
        to: resolveSource(kustomization, kustomization.spec.sourceRef),
      },
    ],
    health(kustomization, { now }): Health {
      const health = fluxHealth(kustomization);
      return health === 'progressing' && isRoutineAttempt(kustomization, now)
        ? 'healthy'
        : health;
    },
  },
);
export type Kustomization = ObjectOf<typeof Kustomization>;
