import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { argoManagerOf, fluxManagersOf } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { fluxSourceKinds } from '../../cluster/kinds/flux/FluxSource';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named, titled } from '../../cluster/kinds/named';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { lostParentOf } from '../../diagnose/zombies/lostParentOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey, toRef } from '../../model/Ref';
import { append } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../Draft';
import type { WaitStep } from '../Plan';
import { sortedRefs } from '../waitSteps';
import { type Component, isManagedBy } from './componentOf';

/** Whether the parent still wants this object, and so would create it again. */
export function wouldRecreate(
  parent: ClusterObject,
  object: ClusterObject,
): boolean {
  if (parent.deletionTimestamp) return false;
  if (Application.is(parent)) {
    // While Argo CD cannot render Git, everything looks to it as if it were to be pruned.
    if (
      parent.status.sync?.status === 'Unknown' ||
      conditionOf(parent, 'ComparisonError')
    )
      return true;
    return (parent.status.resources ?? []).some(
      ({ group = '', kind, namespace, name, requiresPruning }) =>
        !requiresPruning &&
        refKey({ group, kind: kind ?? '', namespace, name: name ?? '' }) ===
          object.key,
    );
  }
  if (Kustomization.is(parent))
    return inventoryOf(parent).some(ref => refKey(ref) === object.key);
  // An ApplicationSet or a release lists nothing that we could check, and removes the object itself.
  return !object.deletionTimestamp;
}

/** Tracking marks with no parent in sight are an orphan's, or the work of a GitOps tool in another cluster. */
function guardUnseenParent(draft: Draft, root: ClusterObject): void {
  const fluxManagers = fluxManagersOf(root);
  if (fluxManagers.length === 0 && !argoManagerOf(root)) return;
  draft.wishRead(AppProject);
  for (const { namespace } of fluxManagers)
    draft.wishRead(Deployment, namespace);
  const wasOurs = draft.request.decommissioned?.removes.some(
    ref => ref.uid === root.uid && refKey(ref) === root.key,
  );
  if (wasOurs || lostParentOf(root, draft.context)) return;
  const message = `${titled(
    root,
  )} is managed by a GitOps object that is not in this cluster, and which could create it again. Remove it there.`;
  if (draft.graph.isFromFile) draft.warn('remote-members', message, root);
  else draft.block('remote-members', message, root);
}

/** Each parent outside the component that would bring some of it back, with what it would. */
export function sharedParents(
  draft: Draft,
  { roots, going, staying }: Component,
): Map<ClusterObject, ClusterObject[]> {
  const { graph } = draft;
  const own = new Set([...going, ...staying]);
  const parents = new Map<ClusterObject, ClusterObject[]>();
  for (const member of own) {
    const managers = graph.sourcesOf(member, 'manages');
    const owners = graph
      .sourcesOf(member, 'owns')
      .filter(owner => !own.has(owner) && !owner.deletionTimestamp);
    const isOwnedWithin = graph
      .sourcesOf(member, 'owns')
      .some(owner => own.has(owner));
    for (const parent of isOwnedWithin
      ? []
      : [
          ...managers.filter(
            manager => !own.has(manager) && isManagedBy(graph, manager, member),
          ),
          ...owners.filter(ApplicationSet.is),
        ]) {
      if (wouldRecreate(parent, member)) append(parents, parent, member);
    }
    for (const owner of owners.filter(one => !ApplicationSet.is(one))) {
      draft.block(
        'outside-inventory',
        `${titled(member)} belongs to ${named(
          owner,
        )}, which is not part of the component and would keep it or create it again.`,
        member,
      );
    }
    if (
      roots.includes(member) &&
      managers.length === 0 &&
      member.owners.length === 0 &&
      !member.deletionTimestamp
    )
      guardUnseenParent(draft, member);
  }
  return parents;
}

function whereInGit(draft: Draft, parent: ClusterObject): string {
  if (Application.is(parent)) {
    const sources = [
      parent.spec.source ?? [],
      parent.spec.sources ?? [],
    ].flat();
    return (
      listed(
        sources.map(
          ({ repoURL, path, chart }) =>
            `${code(path ?? chart ?? '.')} of ${code(
              repoURL ?? 'its repository',
            )}`,
        ),
        'or',
      ) || 'its source'
    );
  }
  if (ApplicationSet.is(parent))
    return `what the generators of ${named(parent)} read`;
  if (!Kustomization.is(parent))
    return `the chart or the values of ${named(parent)}`;
  const source = sourceOf(parent);
  if (source) draft.wishRead(source, source.namespace);
  const url = fluxSourceKinds
    .map(
      kind =>
        draft.graph.get(
          kind,
          source?.namespace,
          kind.kind === source?.kind ? source.name : undefined,
        )?.spec.url,
    )
    .find(Boolean);
  return `${code(parent.spec.path ?? './')} of ${
    url ? code(url) : named(source ?? { kind: 'source', name: 'unknown' })
  }`;
}

/** A shared parent is never paused, since that would pause other teams too. The plan waits for a change in Git instead. */
export function waitUntilOutOfGit(
  draft: Draft,
  parent: ClusterObject,
  members: ClusterObject[],
): WaitStep {
  const why = `Remove ${listed(members.map(named))} from ${whereInGit(
    draft,
    parent,
  )}. Until then ${named(parent)} would bring it back, so the operation waits.`;
  draft.warn(
    'shared-parent',
    `${why} Do not merge that change before the operation is waiting for it.`,
    parent,
  );
  return {
    verb: 'wait',
    ref: toRef(parent),
    why,
    until: {
      type: 'out-of-git',
      parent: toRef(parent),
      refs: sortedRefs(members),
    },
  };
}
