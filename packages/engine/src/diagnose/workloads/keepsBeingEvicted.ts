import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Event } from '../../cluster/kinds/core/Event';
import { named } from '../../cluster/kinds/named';
import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { isScaledToZero } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined } from '../../model/util/collections';
import {
  formatDuration,
  HOUR,
  latest,
  MINUTE,
  timeOf,
} from '../../model/util/time';
import { excerpt, sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { isStillDue } from '../pods/keepsDying';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** One shortage on a node evicts many pods at once, and refuses their successors. */
const ONE_EPISODE = 2 * MINUTE;
const MAX_INTERVAL = 12 * HOUR;
const OWN_LIMIT =
  /exceeds the (?:total )?limit|exceeded its local ephemeral storage limit/;

interface Eviction {
  at: string;
  message: string;
  pod?: Pod;
}

function evictionOf(pod: Pod): Eviction[] {
  const { reason, message = '', conditions = [] } = pod.status;
  if (reason !== 'Evicted') return [];
  const at =
    latest([
      ...containersOf(pod).map(
        ({ status }) => status.state?.terminated?.finishedAt,
      ),
      ...conditions.map(({ lastTransitionTime }) => lastTransitionTime),
    ]) ?? pod.creationTimestamp;
  return at ? [{ at, message, pod }] : [];
}

/** A StatefulSet or a DaemonSet deletes an evicted pod, and only the event stays. By the name of what made the pod. */
const announcedFor = defineIndex(
  ({ namespace, spec: { reason, type, about } }) =>
    reason === 'Evicted' && type === 'Warning' && about?.kind === Pod.kind
      ? `${namespace}/${about.name?.replace(/-[^-]+$/, '')}`
      : undefined,
  [Event],
);

/** Newest first, one for each episode. */
function evictionsOf(graph: ClusterGraph, maker: ClusterObject): Eviction[] {
  const all: Eviction[] = [
    ...graph.targetsOf(maker, 'owns').filter(Pod.is).flatMap(evictionOf),
    ...announcedFor(graph, `${maker.namespace}/${maker.name}`)
      .filter(({ spec: { about } }) => {
        const pod = graph.get(Pod, maker.namespace, about?.name);
        return (
          pod?.status.reason !== 'Evicted' ||
          (about?.uid && about.uid !== pod.uid)
        );
      })
      .flatMap(({ spec: { lastSeen, message = '' } }) =>
        lastSeen ? [{ at: lastSeen, message }] : [],
      ),
  ].sort((a, b) => timeOf(b.at) - timeOf(a.at));
  const gapAfter = (index: number) =>
    timeOf(all[index - 1].at) - timeOf(all[index].at);
  const end = all.findIndex(
    (_, index) => index > 0 && gapAfter(index) > MAX_INTERVAL,
  );
  return all.filter(
    (_, index) =>
      (end < 0 || index < end) &&
      (index === 0 || gapAfter(index) > ONE_EPISODE),
  );
}

function adviceFor(message: string): string {
  if (/EmptyDir/i.test(message))
    return 'Raise the `sizeLimit` of that volume, or make the program clear it.';
  if (OWN_LIMIT.test(message))
    return 'Raise the `ephemeral-storage` limit, or write less to the container’s own disk. Its log counts too.';
  return 'Request as much of that resource as the pods use, so that they get nodes with room and are not the first to go, or give the nodes more.';
}

export const keepsBeingEvicted = defineRule({
  id: 'keeps-being-evicted',
  kinds: [ReplicaSet, StatefulSet, DaemonSet],
  entries: {
    'workload.evicted': {
      title: 'Pods keep being evicted',
      meaning:
        'Pods of the current revision were evicted twice for exceeding their own storage limit, or 3 times because a node ran short. Each eviction came within 12 hours of the one before. The finding ends when there has been none for twice the usual interval, plus 10 minutes.',
      causes: [
        'They write more than their `ephemeral-storage` limit or an `emptyDir` allows.',
        'They use more disk or memory than they request, on nodes that run short.',
      ],
      fix: 'Raise the limit or the request that the finding names, or make the program use less.',
    },
  },
  check(maker, context) {
    const { graph, now } = context;
    if (isScaledToZero(maker) || maker.deletionTimestamp) return undefined;
    const evictions = evictionsOf(graph, maker);
    const [last] = evictions;
    const first = evictions.at(-1);
    if (!first || evictions.length < (OWN_LIMIT.test(last.message) ? 2 : 3))
      return undefined;
    const interval =
      (timeOf(last.at) - timeOf(first.at)) / (evictions.length - 1);
    if (!isStillDue(last.at, interval, now)) return undefined;
    const [subject, ...below] = workloadPathTo(graph, maker);
    const change = changeBehind(maker, context);
    return {
      code: 'workload.evicted',
      severity: 'warning',
      subject,
      chain: [...below, last.pod].filter(isDefined),
      involves: below,
      summary: sentences(
        `The pods of ${named(subject)} keep being evicted: ${excerpt(
          last.message,
          240,
        )}.`,
        change.sentence,
      ),
      evidence: [
        ...fact('Evicted', last.message),
        ...fact(
          'Evictions',
          `${evictions.length}, about every ${formatDuration(interval)}`,
        ),
        ...(change.evidence ?? []),
      ],
      advice: adviceFor(last.message),
      since: first.at,
    };
  },
});
