import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  derived,
  object,
  string,
} from '../../fields/readers';
import { inventory, reconcilerSpec, sourceRef } from './fluxFields';
import { testedPaths } from './testedPaths';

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
