import { Job } from '../cluster/kinds/workloads/Job';
import { isWorkload } from '../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../model/ClusterObject';
import { type Ref, refKey } from '../model/Ref';
import type { Draft } from './Draft';

function identity(ref: Ref | undefined): string {
  return ref ? `${refKey(ref)}#${ref.uid ?? ''}` : '';
}

/** Pods, runs and endpoints that a live controller makes and drops by itself. None of them holds data. */
export function isRoutineChild(
  { graph, removal }: Draft,
  object: ClusterObject,
): boolean {
  if (
    !isWorkload(object) &&
    ![
      'EndpointSlice',
      'Endpoints',
      'ControllerRevision',
      'CiliumEndpoint',
    ].includes(object.kind)
  )
    return false;
  return graph
    .ownersOf(object)
    .some(owner => removal.has(owner) && !Job.is(owner));
}

export function fingerprintOf(draft: Draft): string {
  return JSON.stringify({
    action: draft.request.action,
    removes: [...draft.removal]
      .filter(object => !isRoutineChild(draft, object))
      .map(identity)
      .sort(),
    steps: draft.steps.map(({ verb, ref }) => `${verb} ${identity(ref)}`),
    volumes: draft.volumes
      .map(({ claim, volume, holder, fate }) =>
        [identity(claim), identity(volume), identity(holder), fate].join(' '),
      )
      .sort(),
    unknown: [...draft.unknownEffects.keys()].sort(),
    runs: [...new Set(draft.runs)].sort(),
  });
}
