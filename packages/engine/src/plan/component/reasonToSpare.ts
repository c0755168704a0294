import {
  argoSyncOptionsOf,
  isSparedByArgo,
  isSparedByKustomize,
} from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { fluxManagersOf } from '../../cluster/graph/tracking';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { manifestOf } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Secret } from '../../cluster/kinds/core/Secret';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named } from '../../cluster/kinds/named';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import { dataRecordFor } from '../../cluster/retainedDataIn';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { append, unique } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { listed } from '../../model/util/wording';
import { isSpentJob } from '../guards/guardRemoval';
import { isKeptForFlux } from './keepFluxAccess';

/** By `Kind/namespace/name`: the workloads whose pods need that ConfigMap, Secret or ServiceAccount. */
const settingsUsers = oncePer((graph: ClusterGraph) => {
  const users = new Map<string, ClusterObject[]>();
  for (const workload of graph.objects) {
    const spec = podSpecOf(workload);
    if (!spec) continue;
    const note = ({ kind }: { kind: string }, name: string | undefined) =>
      name && append(users, `${kind}/${workload.namespace}/${name}`, workload);
    note(ServiceAccount, spec.serviceAccountName);
    for (const { configMap, secret } of spec.volumes ?? []) {
      note(ConfigMap, configMap?.name);
      note(Secret, secret?.secretName);
    }
    for (const { env, envFrom = [] } of [
      ...(spec.initContainers ?? []),
      ...(spec.containers ?? []),
    ]) {
      for (const { configMapKeyRef, secretKeyRef } of env?.references ?? []) {
        note(ConfigMap, configMapKeyRef?.name);
        note(Secret, secretKeyRef?.name);
      }
      for (const { configMapRef, secretRef } of envFrom) {
        note(ConfigMap, configMapRef?.name);
        note(Secret, secretRef?.name);
      }
    }
  }
  return users;
});

/** An object's own mark still counts once its parent has gone. */
function hasOptedOut(graph: ClusterGraph, object: ClusterObject): boolean {
  const managers = graph.sourcesOf(object, 'manages');
  return (
    argoSyncOptionsOf(object).includes('Delete=false') ||
    managers.some(
      manager => Application.is(manager) && isSparedByArgo(manager, object),
    ) ||
    (isSparedByKustomize(object) &&
      [...managers, ...fluxManagersOf(object)].some(
        ({ kind }) => kind === Kustomization.kind,
      ))
  );
}

/** Only the stored manifest decides what Helm removes, but what Helm leaves on purpose we must leave too. */
function isKeptByRelease(graph: ClusterGraph, object: ClusterObject): boolean {
  return graph
    .sourcesOf(object, 'manages')
    .filter(HelmRelease.is)
    .some(release =>
      manifestOf(storedRevisionsOf(graph, release)[0])?.objects.some(
        ({ kept, kind, name }) =>
          kept && kind === object.kind && name === object.name,
      ),
    );
}

/** Why one of a component's own objects stays, if it does. */
export function reasonToSpare(
  context: RuleContext,
  object: ClusterObject,
  own: ReadonlySet<ClusterObject>,
): string | undefined {
  const { graph } = context;
  if (object.deletionTimestamp) return undefined;
  if ([Namespace, AppProject].some(kind => kind.is(object)))
    return 'It is left for `finalize`.';
  if (outlastsDecommission(object) || dataRecordFor(object, context))
    return 'Objects of its kind can hold data, and are never removed with a component.';
  if (hasOptedOut(graph, object) && !isKeptForFlux(object))
    return 'It is marked to be kept when its GitOps parent is deleted.';
  if (isKeptByRelease(graph, object)) return 'Its chart tells Helm to keep it.';
  const users = [
    ...graph.sourcesOf(object, 'mounts', 'sourcedFrom'),
    ...(object.group === ''
      ? settingsUsers(graph.of(object)).get(
          `${object.kind}/${object.namespace}/${object.name}`,
        ) ?? []
      : []),
  ];
  // Flux makes a HelmChart for each release, and it goes with that release.
  const isOwnChart = (user: ClusterObject) =>
    user.kind === 'HelmChart' &&
    graph.sourcesOf(user, 'sourcedFrom').some(release => own.has(release));
  const outsiders = unique(
    users
      .filter(
        user => !own.has(user) && !isOwnChart(user) && !isSpentJob(graph, user),
      )
      .map(user => workloadPathTo(graph, user)[0]),
  );
  return outsiders.length > 0
    ? `It is still used by ${listed(outsiders.map(named))}.`
    : undefined;
}
