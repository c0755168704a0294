import { findOwner } from '../../cluster/graph/buildGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { templatedKinds } from '../../cluster/kinds/workloads/workloadKinds';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import { blockersOf } from '../../diagnose/deletion/waitOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Draft } from '../Draft';
import { containedObjects, isContainer } from './containers';
import { gitOpsCascade } from './gitOpsCascade';
import { helmUninstall } from './helmUninstall';

/** The garbage collector takes an object once the last of its owners has gone. */
function collectedWith(
  { graph, removal }: Draft,
  owner: ClusterObject,
): ClusterObject[] {
  if (owner.finalizers.includes('orphan')) return [];
  return graph.targetsOf(owner, 'owns').filter(child =>
    child.owners.every(reference => {
      const other = findOwner(graph, child, reference);
      return !other || removal.has(other);
    }),
  );
}

/** Freeing a held claim is deleting it. */
function claimsFreedBy({ graph, removal }: Draft, pod: Pod): ClusterObject[] {
  return graph
    .targetsOf(pod, 'mounts')
    .filter(PersistentVolumeClaim.is)
    .filter(claim => {
      const holders = claimHolders(graph, claim);
      return (
        claim.deletionTimestamp &&
        holders.includes(pod) &&
        holders.every(holder => removal.has(holder))
      );
    });
}

/** Argo CD goes on deleting once the last object that halted it has gone. */
function cascadesResumedBy(
  draft: Draft,
  object: ClusterObject,
): ClusterObject[] {
  const { graph, removal } = draft;
  if (!object.deletionTimestamp) return [];
  const resumed = [object, ...graph.ownersOf(object)]
    .flatMap(one => graph.sourcesOf(one, 'manages'))
    .filter(
      manager =>
        Application.is(manager) &&
        manager.deletionTimestamp &&
        !removal.has(manager),
    )
    .filter(manager =>
      blockersOf(graph, manager).every(
        blocker => removal.has(blocker) || !PersistentVolumeClaim.is(blocker),
      ),
    );
  for (const application of resumed) {
    draft.warn(
      'cascade-resumes',
      `${titled(object)} halts the deletion of ${named(
        application,
      )}. Once it has gone, Argo CD deletes the rest.`,
      application,
    );
  }
  return resumed;
}

function goesWith(draft: Draft, object: ClusterObject): ClusterObject[] {
  const following = [
    ...collectedWith(draft, object),
    ...cascadesResumedBy(draft, object),
  ];
  if (Pod.is(object)) return [...following, ...claimsFreedBy(draft, object)];
  if (HelmRelease.is(object))
    return [...following, ...helmUninstall(draft, object)];
  if (Kustomization.is(object) || Application.is(object))
    return [...following, ...gitOpsCascade(draft, object)];
  return following;
}

/** Adds the objects and everything that would go with them. */
export function addToRemoval(
  draft: Draft,
  objects: readonly ClusterObject[],
): void {
  const containers: ClusterObject[] = [];
  const queue: ClusterObject[] = [];
  const add = (found: readonly ClusterObject[]) => {
    for (const object of found) {
      if (draft.removal.has(object)) continue;
      draft.removal.add(object);
      queue.push(object);
      if (isContainer(object)) containers.push(object);
    }
  };
  const follow = () => {
    for (let object = queue.pop(); object; object = queue.pop()) {
      if (!draft.bookkeeping.has(object)) draft.requireSurvey(object.namespace);
      // What a cluster-scoped resource owns may lie in any namespace.
      if (!object.namespace && isCustomKind(object))
        for (const kind of [
          PersistentVolumeClaim,
          Namespace,
          Pod,
          CronJob,
          ...templatedKinds,
        ])
          draft.requireRead(kind);
      add(goesWith(draft, object));
    }
  };

  add(objects);
  follow();
  // Only now can a stranger in a namespace be told from a member.
  for (const container of containers) {
    add(containedObjects(draft, container));
    follow();
  }
}
