import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { APIService } from '../../cluster/kinds/core/APIService';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import {
  isWorkload,
  templatedKinds,
} from '../../cluster/kinds/workloads/workloadKinds';
import { selectedObjects, type Selection } from '../../cluster/selectMembers';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

/** A component that is anywhere has one of these there. The rest shows once its namespaces are surveyed. */
const tellingKinds = [
  Pod,
  CronJob,
  ...templatedKinds,
  PersistentVolumeClaim,
  Service,
  Ingress,
  ConfigMap,
  HelmRelease,
  Kustomization,
];

const clusterScopedKinds = [
  ...['ClusterRole', 'ClusterRoleBinding'].map(kind => ({
    group: 'rbac.authorization.k8s.io',
    kind,
  })),
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
  APIService,
];

/** Kubernetes copies a Service's labels to these, and removes them with it. */
export function isDerived({ group, kind }: ClusterObject): boolean {
  return group === '' && kind === 'Endpoints';
}

/** Where a chart labels what it makes and the HelmRelease has no label, the release is the component if all it runs is. */
function releasesMadeOf(
  { graph }: Draft,
  selected: ReadonlySet<ClusterObject>,
): ClusterObject[] {
  const releases = unique(
    [...selected].flatMap(object =>
      graph
        .sourcesOf(object, 'manages')
        .filter(
          manager =>
            HelmRelease.is(manager) &&
            isVerifiedManager(graph, manager, object),
        ),
    ),
  );
  return releases.filter(release => {
    const workloads = graph
      .targetsOf(release, 'manages')
      .filter(object => isWorkload(object) && object.owners.length === 0);
    return (
      workloads.length > 0 &&
      workloads.every(workload => selected.has(workload))
    );
  });
}

/** What an entity selects, each pod standing for its workload. */
export function selectedRoots(
  draft: Draft,
  selection: Selection,
): ClusterObject[] {
  const { graph, request } = draft;
  if (selection.argo) draft.requireRead(Application, selection.argo.namespace);
  if (selection.id || selection.labels) {
    for (const namespace of selection.namespaces?.length
      ? selection.namespaces
      : [undefined]) {
      for (const kind of [...tellingKinds, ...(request.conventions ?? [])])
        draft.requireRead(kind, namespace);
    }
    draft.wishRead(Application);
    for (const namespace of selection.namespaces ?? [])
      draft.requireSurvey(namespace);
    const unread = clusterScopedKinds
      .filter(kind => !draft.wishRead(kind))
      .map(({ kind }) => kind);
    if (unread.length > 0)
      draft.warn(
        'not-read',
        `${listed(
          unread,
        )} objects could not be read. Any that carry the component's labels stay behind.`,
      );
  }
  const tops = selectedObjects(graph, selection)
    .filter(object => !isDerived(object))
    .map(object => workloadPathTo(graph, object)[0]);
  for (const { namespace } of tops) draft.requireSurvey(namespace);
  const isOurs = ({ labels }: ClusterObject) =>
    !selection.id ||
    selection.labels ||
    (labels[ID_LABEL] ?? selection.id) === selection.id;
  return unique([
    ...tops,
    ...releasesMadeOf(draft, new Set(tops)).filter(isOurs),
  ]);
}
