import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { referrersOf } from '../../cluster/graph/referrersOf';
import { isSystemNamespace } from '../../cluster/graph/systemNamespaces';
import { podsOf, workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { isHelmRecord } from '../../cluster/kinds/core/Secret';
import { named, titled } from '../../cluster/kinds/named';
import { CSIDriver } from '../../cluster/kinds/storage/CSIDriver';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { hasEnded } from '../../cluster/kinds/workloads/classifyJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { Job } from '../../cluster/kinds/workloads/Job';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { dataRecordFor } from '../../cluster/retainedDataIn';
import {
  storageProvidedBy,
  volumesServedBy,
} from '../../diagnose/releases/releaseData';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { code, counted, listed } from '../../model/util/wording';
import { isRetained } from '../data/retention';
import type { Draft } from '../draft/Draft';
import { isGitOpsPlumbing } from '../../cluster/sitesOf';
import { requireClaimOf } from '../draft/requireClaimOf';
import { isWithinScope } from '../draft/scopeOf';
import { readReferrers } from '../removal/readReferrers';
import { guardOtherComponents } from './guardOtherComponents';

function guardSystem(draft: Draft, object: ClusterObject): void {
  const isSystem = (name: string | undefined) =>
    isSystemNamespace(
      draft.graph.of(object),
      name,
      draft.request.systemNamespaces,
    );
  if (
    Namespace.is(object) &&
    (isSystem(object.name) || object.name === 'default')
  ) {
    draft.block(
      'system-namespace',
      `${titled(
        object,
      )} belongs to the cluster or to its GitOps tool, and is never removed.`,
      object,
    );
  } else if (
    [Deployment, StatefulSet, DaemonSet].some(kind => kind.is(object)) &&
    isSystem(object.namespace)
  ) {
    draft.block(
      'system-namespace',
      `${titled(object)} runs in the system namespace ${code(
        object.namespace ?? '',
      )}, whose controllers are never removed.`,
      object,
    );
  } else if (
    CustomResourceDefinition.is(object) &&
    /(?:^|\.)(?:fluxcd\.io|argoproj\.io)$/.test(object.spec.group ?? '')
  ) {
    draft.block(
      'system-namespace',
      `${titled(object)} belongs to a GitOps tool, and is never removed.`,
      object,
    );
  }
}

/** A finished Job whose pods have gone will never mount anything again. */
export function isSpentJob(graph: ClusterGraph, user: ClusterObject): boolean {
  return Job.is(user) && hasEnded(user) && podsOf(graph, user).length === 0;
}

/** Whoever mounts a claim, on a schedule or scaled to zero too, and whatever claim has a volume. */
function outsideUsersOf(
  { graph, effects }: Draft,
  object: ClusterObject,
): ClusterObject[] {
  const users = graph
    .sourcesOf(object, 'mounts', 'binds')
    .filter(
      user =>
        !effects.removal.has(user) &&
        !(effects.uncertain.has(object) && effects.reaches(user)) &&
        !isSpentJob(graph, user),
    );
  return unique(users.map(user => workloadPathTo(graph, user)[0]));
}

function guardUse(draft: Draft, object: ClusterObject): void {
  if (
    object.deletionTimestamp ||
    !(PersistentVolumeClaim.is(object) || PersistentVolume.is(object))
  )
    return;
  if (PersistentVolume.is(object)) requireClaimOf(draft, object);
  const users = outsideUsersOf(draft, object);
  if (users.length > 0)
    draft.block(
      'in-use',
      `${titled(object)} would go, but ${listed(
        users.map(named),
      )} still uses it.`,
      object,
    );
}

function guardProject(draft: Draft, object: ClusterObject): void {
  if (
    !AppProject.is(object) ||
    object.deletionTimestamp ||
    !draft.requireRead(Application, undefined, object)
  )
    return;
  const user = draft.graph
    .of(object)
    .list(Application)
    .find(
      application =>
        application.spec.project === object.name &&
        !draft.effects.removal.has(application),
    );
  if (user)
    draft.block(
      'in-use',
      `${titled(object)} would go, but ${named(user)} still uses it.`,
      object,
    );
}

/** A pod can name a driver itself, with no volume object between them. */
function guardInlineVolumes(
  draft: Draft,
  cluster: ClusterGraph,
  name: string,
): void {
  const driver = cluster.refTo({
    group: CSIDriver.group,
    kind: CSIDriver.kind,
    name,
  });
  readReferrers(draft, driver);
  const users = unique(
    referrersOf(cluster, driver)
      .filter(
        user =>
          isWorkload(user) &&
          !draft.effects.removal.has(user) &&
          !isSpentJob(cluster, user),
      )
      .map(user => workloadPathTo(cluster, user)[0]),
  );
  if (users.length > 0)
    draft.block(
      'in-use',
      `This would remove the storage driver ${code(
        name,
      )}, which serves volumes of ${listed(users.map(named))}.`,
      users[0],
    );
}

/** Without its driver a volume can be neither mounted, unmounted nor reclaimed, whoever it belongs to. */
function guardStorageDriver(draft: Draft, cluster: ClusterGraph): void {
  const going = [...draft.effects.removal].filter(
    object => !object.deletionTimestamp && cluster.of(object) === cluster,
  );
  const { drivers, classes } = storageProvidedBy(going);
  if (
    drivers.length + classes.length === 0 ||
    !draft.requireRead(PersistentVolume, undefined, cluster)
  )
    return;
  const served = volumesServedBy(cluster, going);
  if (served.length === 0) {
    for (const driver of drivers) guardInlineVolumes(draft, cluster, driver);
    return;
  }
  draft.block(
    'in-use',
    `This would remove the storage driver or class ${listed(
      [...drivers, ...classes].map(code),
    )}, which serves ${counted(served.length, 'volume')}: ${listed(
      served.map(({ name }) => code(name)),
    )}.`,
    served[0],
  );
}

/** A volume object that goes without its claim takes the disk with it, unless it is retained. */
function whyDataIsLost(
  { graph, context, effects }: Draft,
  object: ClusterObject,
): string | undefined {
  if (effects.destroyed.has(object)) return undefined;
  if (dataRecordFor(object, context)) return 'it stands for stored data';
  return PersistentVolume.is(object) &&
    !isRetained(object) &&
    graph.sourcesOf(object, 'binds').length === 0
    ? 'does not have the reclaim policy Retain'
    : undefined;
}

function guardScope(draft: Draft, object: ClusterObject): void {
  if (
    (object.namespace || Namespace.is(object)) &&
    !isGitOpsPlumbing(object) &&
    !isHelmRecord(object) &&
    !isWithinScope(draft, object)
  )
    draft.block(
      'outside-scope',
      `${titled(
        object,
      )} would go too, but is outside the environment or the namespaces that were chosen.`,
      object,
    );
}

/** The blockers that hold for any removal, whatever the action. */
export function guardRemoval(draft: Draft): void {
  for (const object of draft.effects.removal) {
    guardSystem(draft, object);
    guardScope(draft, object);
    guardUse(draft, object);
    guardProject(draft, object);
    const loss = whyDataIsLost(draft, object);
    if (loss)
      draft.block(
        'destroys-data',
        `${titled(object)} would go, and ${loss}.`,
        object,
      );
  }
  for (const cluster of draft.graph.clusters)
    guardStorageDriver(draft, cluster);
  guardOtherComponents(draft);
}
