import {
  cascadeOf,
  type CascadeOptions,
  isContainer,
} from '../../cluster/cascade';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { holdingsOf } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import { blockersOf } from '../../diagnose/deletion/waitOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined, reachable, unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import { containedObjects } from './containers';
import { preparePrune } from './gitOpsCascade';
import { type Aftermath, prepareUninstall } from './helmUninstall';
import { hasUnknownEffect, isNamedAfter } from './operators';
import { requireDependents, wake } from './wake';

/** Freeing a held claim is deleting it. */
function claimsFreedBy({ graph, effects }: Draft, pod: Pod): ClusterObject[] {
  return graph
    .targetsOf(pod, 'mounts')
    .filter(PersistentVolumeClaim.is)
    .filter(claim => {
      const holders = claimHolders(graph, claim);
      return (
        claim.deletionTimestamp &&
        holders.includes(pod) &&
        holders.every(holder => effects.removal.has(holder))
      );
    });
}

/** Argo CD goes on deleting once the last object that halted it has gone. */
function cascadesResumedBy(
  draft: Draft,
  object: ClusterObject,
): ClusterObject[] {
  const {
    graph,
    effects: { removal },
  } = draft;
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
  for (const application of resumed)
    draft.warn(
      'cascade-resumes',
      `${titled(object)} halts the deletion of ${named(
        application,
      )}. Once it has gone, Argo CD deletes the rest.`,
      application,
    );
  return resumed;
}

/** The controllers that are in the middle of a deletion, and may be waiting for just this object. */
function deletionsWaitingFor(
  draft: Draft,
  object: ClusterObject,
): ClusterObject[] {
  const graph = draft.graph.of(object);
  const operators = PersistentVolumeClaim.is(object)
    ? graph
        .contentsOf(object.namespace ?? '')
        .filter(
          one =>
            one.deletionTimestamp &&
            hasUnknownEffect(draft, one) &&
            isNamedAfter(object, one),
        )
    : [];
  return [
    ...reachable([object], one => verifiedOwnersOf(graph, one)),
    ...operators,
    graph.get(Namespace, undefined, object.namespace),
  ]
    .filter(isDefined)
    .filter(
      one =>
        one.deletionTimestamp &&
        (isCustomKind(one) || isGitOpsRoot(one) || Namespace.is(one)),
    );
}

/** Asks for the reads that the object's cascade rests on, and checks that its controller would carry that out. */
function prepareCascade(draft: Draft, object: ClusterObject): Aftermath {
  if (!draft.effects.bookkeeping.has(object)) requireDependents(draft, object);
  if (isGitOpsRoot(object))
    draft.effects.expose(
      holdingsOf(draft.graph, object).filter(PersistentVolumeClaim.is),
      'beside',
    );
  if (HelmRelease.is(object)) return prepareUninstall(draft, object);
  if (Application.is(object) || Kustomization.is(object))
    preparePrune(draft, object);
  return {
    goes: Pod.is(object) ? claimsFreedBy(draft, object) : [],
    mayGo: [],
  };
}

/** Adds the objects and everything that would go with them. `may go` is for what only some outcome removes. */
export function addToRemoval(
  draft: Draft,
  objects: readonly ClusterObject[],
  certainty: 'goes' | 'may go' = 'goes',
): void {
  const { graph, effects } = draft;
  const options: CascadeOptions = {
    isGoing: owner => effects.removal.has(owner),
    willOptOut: object => effects.optedOut.has(object),
    hasHelmRecords: true,
  };
  const added = new Set<ClusterObject>();
  const queue: ClusterObject[] = [];
  const add = (found: readonly ClusterObject[], isCertain: boolean) => {
    for (const object of found.filter(one => effects.remove(one, isCertain))) {
      queue.push(object);
      added.add(object);
    }
  };
  const follow = () => {
    for (let object = queue.pop(); object; object = queue.pop()) {
      const isCertain = !effects.uncertain.has(object);
      const { goes, mayGo } = prepareCascade(draft, object);
      const cascade = isContainer(object)
        ? []
        : cascadeOf(graph, object, options);
      add(
        [...cascade, ...goes, ...cascadesResumedBy(draft, object)],
        isCertain,
      );
      add(mayGo, false);
    }
  };

  add(objects, certainty === 'goes');
  follow();
  // Only now can a stranger in a namespace be told from a member.
  for (const object of added) {
    if (!isContainer(object)) continue;
    add(containedObjects(draft, object), !effects.uncertain.has(object));
    follow();
  }

  const woken = unique(
    [...added].flatMap(object => deletionsWaitingFor(draft, object)),
  ).filter(one => !effects.removal.has(one));
  for (const root of woken) wake(draft, root);
  const operators = woken.filter(root => isCustomKind(root));
  for (const operator of operators)
    draft.warn(
      'cascade-resumes',
      `${titled(
        operator,
      )} is being deleted, and its controller may then go on to remove the rest.`,
      operator,
    );
  if (operators.length > 0) addToRemoval(draft, operators, 'may go');
}
