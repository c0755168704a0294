import type { ClusterGraph } from '../../graph/ClusterGraph';
import { defineIndex } from '../../graph/defineIndex';
import { Application } from '../../kinds/argo/Application';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { Kustomization } from '../../kinds/flux/Kustomization';
import { Deployment } from '../../kinds/workloads/Deployment';
import { StatefulSet } from '../../kinds/workloads/StatefulSet';
import type { Reconciled } from './Reconciled';

export interface Controller {
  /** Unique in a cluster. */
  id: string;
  /** The name of the program. */
  name: string;
  /** Known only for Argo CD. */
  namespace?: string;
}

export type ControllerWorkload = Deployment | StatefulSet;

const ARGO_CONTROLLER = 'application-controller';

function fluxControllerOf(object: Reconciled): string {
  if (Kustomization.is(object)) return 'kustomize-controller';
  return HelmRelease.is(object) ? 'helm-controller' : 'source-controller';
}

export function controllerOf(object: Reconciled): Controller {
  if (Application.is(object)) {
    const namespace = object.status.controllerNamespace ?? object.namespace;
    const name = ARGO_CONTROLLER;
    return { id: `${namespace}/${name}`, name, namespace };
  }
  const shard = object.labels['sharding.fluxcd.io/key'];
  const name = `${fluxControllerOf(object)}${shard ? `-${shard}` : ''}`;
  return { id: name, name };
}

const argoControllersIn = defineIndex(
  ({ name, namespace }) =>
    name.endsWith(`-${ARGO_CONTROLLER}`) ? namespace : undefined,
  [StatefulSet, Deployment],
);

/** Anyone can name a Deployment like a controller, so only those count that are where that controller runs. */
export function workloadsOf(
  { name, namespace }: Controller,
  graph: ClusterGraph,
): ControllerWorkload[] {
  if (!namespace)
    return graph.gitOpsNamespaces.flatMap(
      trusted => graph.get(Deployment, trusted, name) ?? [],
    );
  return [StatefulSet, Deployment].flatMap(kind =>
    argoControllersIn(graph, namespace).filter(one => one.kind === kind.kind),
  );
}
