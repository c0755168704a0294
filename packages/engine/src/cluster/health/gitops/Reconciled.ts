import type { ClusterObject } from '../../../model/ClusterObject';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import { type GitOpsRoot, isGitOpsRoot } from '../../graph/inventoryOf';
import { Application, isFrozen } from '../../kinds/argo/Application';
import {
  type FluxSource,
  fluxSourceKinds,
  isFluxSource,
} from '../../kinds/flux/FluxSource';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { Kustomization } from '../../kinds/flux/Kustomization';

/** An object that a controller of Argo CD or Flux looks at again and again. */
export type Reconciled = GitOpsRoot | FluxSource;

export const reconciledKinds = [
  Application,
  Kustomization,
  HelmRelease,
  ...fluxSourceKinds,
];

export function isReconciled(object: ClusterObject): object is Reconciled {
  return isGitOpsRoot(object) || isFluxSource(object);
}

export function reconciledIn(graph: ClusterGraph): Reconciled[] {
  return reconciledKinds.flatMap(kind => graph.list<Reconciled>(kind));
}

export function isSuspended(object: Reconciled): boolean {
  return Application.is(object)
    ? isFrozen(object)
    : Boolean(object.spec.suspend);
}
