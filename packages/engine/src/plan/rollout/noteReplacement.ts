import { titled } from '../../cluster/kinds/named';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { addToRemoval } from '../removal/addToRemoval';

function guardHeldClaims(draft: Draft, pods: readonly Pod[]): void {
  const held = unique(
    pods.flatMap(pod => draft.graph.targetsOf(pod, 'mounts')),
  ).filter(({ deletionTimestamp }) => deletionTimestamp);
  for (const claim of held)
    draft.block(
      'frees-claim',
      `${titled(
        claim,
      )} is being deleted, and only the pods that use it keep it. Replacing them would let it go, and its data with it. Set its volume to Retain, and save the data first.`,
      claim,
    );
}

function warnOfScratchData(
  draft: Draft,
  workload: ClusterObject,
  pods: readonly Pod[],
): void {
  const specs =
    pods.length > 0 ? pods.map(({ spec }) => spec) : [podSpecOf(workload)];
  const names = unique(
    specs
      .flatMap(spec => spec?.volumes ?? [])
      .flatMap(({ name, emptyDir }) => (emptyDir && name) || []),
  );
  if (names.length > 0)
    draft.warn(
      'loses-empty-dir',
      `What is in the ${code('emptyDir')} ${listed(
        names.map(code),
      )} is lost with each pod that is replaced.`,
      workload,
    );
}

/** Notes the effects of replacing these pods of a workload. A claim that goes with its pod has its volume retained. */
export function noteReplacement(
  draft: Draft,
  workload: ClusterObject,
  pods: readonly Pod[],
  certainty: 'goes' | 'may go' = 'may go',
): void {
  const { graph, effects } = draft;
  draft.requireRead(Pod, workload.namespace);
  effects.expose(
    [workload, ...graph.targetsOf(workload, 'owns').filter(ReplicaSet.is)],
    'controller',
  );
  // A recheck runs while they go, when holding a claim is no longer news.
  guardHeldClaims(
    draft,
    pods.filter(({ deletionTimestamp }) => !deletionTimestamp),
  );
  warnOfScratchData(draft, workload, pods);
  addToRemoval(draft, pods, certainty);
}
