import { titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined, reachable, unique } from '../../model/util/collections';
import { isManagedBy } from '../component/componentOf';
import type { Draft } from '../Draft';
import { hasConsent } from '../guards/guardTouched';
import type { PatchStep, Plan } from '../Plan';
import {
  holdsCooperativeData,
  keepCooperativeData,
} from './keepCooperativeData';
import { boundVolumeOf, claimsToRetain, guardBareVolumes } from './keepData';
import { marksFor } from './markPatch';
import { isRetained, retainStep } from './retention';

/** A component that waits goes on living, and a parent may delete it at any moment with all that it has gained. */
function presentMembers(
  draft: Draft,
  { component, action }: Plan,
): ClusterObject[] {
  const { graph } = draft;
  if (!component || action !== 'decommission') return [];
  for (const namespace of component.namespaces) draft.requireSurvey(namespace);
  const spared = new Set(component.spares.map(({ ref }) => graph.find(ref)));
  const members = reachable(draft.findLive(component.roots), parent => [
    ...graph.targetsOf(parent, 'owns'),
    ...graph
      .targetsOf(parent, 'manages')
      .filter(child => isManagedBy(graph, parent, child)),
    ...(StatefulSet.is(parent)
      ? graph
          .targetsOf(parent, 'mounts')
          .filter(({ name }) => name.includes(`-${parent.name}-`))
      : []),
  ]);
  return [...members].filter(member => !spared.has(member));
}

function newHolderRepairs(
  draft: Draft,
  plan: Plan,
  members: ClusterObject[],
): PatchStep[] {
  const known = new Set(
    plan.volumes.map(({ holder }) => holder && draft.graph.find(holder)),
  );
  const added = unique([...members, ...draft.removal]).filter(
    member => holdsCooperativeData(draft, member) && !known.has(member),
  );
  for (const holder of added)
    draft.block(
      'changed',
      `${titled(
        holder,
      )} is new and holds data, and the confirmed plan does not list it.`,
      holder,
    );
  const steps = keepCooperativeData(
    draft,
    added.filter(holder => hasConsent(draft, holder)),
  ).retain;
  return steps.filter(step => step.verb === 'patch');
}

/** Blocks while any data that the plan can reach is not retained, and gives the patches that would retain it. */
export function checkRetention(draft: Draft, plan: Plan): PatchStep[] {
  const { graph } = draft;
  const members = presentMembers(draft, plan);
  const claims = unique([
    ...claimsToRetain(draft),
    ...members.filter(PersistentVolumeClaim.is),
  ]);
  if (claims.length > 0) draft.requireRead(PersistentVolume);
  const promised = draft.findLive(
    plan.volumes.flatMap(({ volume, mustRetain }) =>
      volume && mustRetain ? [volume] : [],
    ),
  );
  const volumes = unique([
    ...promised,
    ...claims.map(claim => boundVolumeOf(graph, claim)).filter(isDefined),
  ]);
  const lost = volumes
    .filter(PersistentVolume.is)
    .filter(volume => !isRetained(volume));
  for (const volume of lost) {
    draft.block(
      'retention-lost',
      `${titled(
        volume,
      )} does not have the reclaim policy Retain, so going on could destroy its data.`,
      volume,
    );
  }
  guardBareVolumes(draft);

  const repairs = claims.flatMap(claim => {
    const volume = lost.find(one => one === boundVolumeOf(graph, claim));
    return volume && hasConsent(draft, volume)
      ? [retainStep(volume, claim, marksFor(draft, claim))]
      : [];
  });
  return [...repairs, ...newHolderRepairs(draft, plan, members)];
}
