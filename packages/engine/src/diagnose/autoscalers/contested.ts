import { argoManagerOf, fluxManagersOf } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { HOUR } from '../../model/util/time';
import { counted, sentences } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import {
  type Assessment,
  type AutoscalerCase,
  eventFacts,
  isOngoing,
  stateFacts,
} from './AutoscalerCase';
import {
  lastOf,
  type Rescale,
  rescalesInEvents,
  rescalesInHistory,
} from './Rescale';

export const contestedEntries = {
  'autoscaler.contested': {
    title: 'Two writers fight over the replicas',
    meaning:
      'Something else keeps changing `spec.replicas`. The autoscaler has had to undo that at least 3 times, most recently in the last 30 minutes. Its own events then show it scaling in one direction only.',
    causes: [
      'The manifest in Git sets `replicas`, and Argo CD or Flux restores it on every sync.',
      'An operator or a second autoscaler sets the count too.',
    ],
    fix: 'Remove `replicas` from the manifest, which can reset the count to one for a moment, or have the GitOps tool ignore that field during sync too. A stabilization window does not help.',
  },
} satisfies Entries;
type Code = keyof typeof contestedEntries;

const WINDOW = HOUR;
const MIN_REPEATS = 3;

/** Rescales that undid a change which the autoscaler had not made. */
function correctionsInHistory({ history }: AutoscalerCase): Rescale[] {
  const corrections = history.flatMap((change, index) => {
    const before = index > 0 ? history[index - 1] : undefined;
    const wasRaised = before?.by === 'other' && before.to > (before.from ?? 0);
    return rescalesInHistory([change]).filter(
      ({ restoresBounds, direction }) =>
        restoresBounds ||
        (before?.by === 'other' && wasRaised === (direction === 'down')),
    );
  });
  return lastOf(corrections, WINDOW);
}

function correctionsInEvents({ rescaleEvents }: AutoscalerCase): Rescale[] {
  const all = rescalesInEvents(rescaleEvents);
  const restorations = all.filter(({ restoresBounds }) => restoresBounds);
  const restored = restorations.filter(
    ({ to }) => to === restorations.at(-1)?.to,
  );
  if (
    restored.length >= MIN_REPEATS &&
    lastOf(all, WINDOW).some(one => restored.includes(one))
  )
    return restored;
  // To reach one size again and again from the same side, something else must move the count back.
  const recent = lastOf(all, WINDOW);
  const last = recent.at(-1);
  return recent.every(({ direction }) => direction === last?.direction)
    ? recent.filter(({ to }) => to === last?.to)
    : [];
}

function rivalOf({ graph, autoscaler, target }: AutoscalerCase): {
  ref?: Pick<Ref, 'kind' | 'name'>;
  object?: ClusterObject;
} {
  if (!target) return {};
  const object = [
    ...graph.sourcesOf(target, 'scales').filter(one => one !== autoscaler),
    ...graph.sourcesOf(target, 'manages'),
    ...graph.sourcesOf(target, 'owns'),
  ].at(0);
  const argo = argoManagerOf(target);
  const tracked =
    fluxManagersOf(target).at(0) ??
    (argo && { kind: Application.kind, name: argo.name });
  return { ref: object ?? tracked, object };
}

function adviceFor(rivalKind: string | undefined): string {
  if (rivalKind === 'HorizontalPodAutoscaler')
    return 'Keep one autoscaler for the workload, and give it all the metrics.';
  return sentences(
    'Remove `spec.replicas` from the manifest in Git, so that the autoscaler alone sets it. The removal can reset the count to one for a moment.',
    rivalKind === Application.kind &&
      'Or list `/spec/replicas` under `ignoreDifferences`, with the sync option `RespectIgnoreDifferences=true`.',
    rivalKind === 'HelmRelease' &&
      'Or list `/spec/replicas` under `driftDetection.ignore`.',
  );
}

export function contested(known: AutoscalerCase): Assessment<Code> | undefined {
  const { autoscaler, target, targetName, now } = known;
  const corrections = [
    correctionsInHistory(known),
    correctionsInEvents(known),
  ].find(found => found.length >= MIN_REPEATS && isOngoing(found, now));
  const last = corrections?.at(-1);
  if (!last) return undefined;

  const rival = rivalOf(known);
  const writer = rival.ref
    ? `most likely ${named(rival.ref)}`
    : 'such as a GitOps tool';
  return {
    verdict: 'contested',
    detail: `Another writer, ${writer}, keeps resetting \`replicas\`.`,
    problem: {
      code: 'autoscaler.contested',
      severity: 'warning',
      chain: [target ?? [], rival.object ?? []].flat(),
      summary: `${titled(
        autoscaler,
      )} and another writer fight over \`spec.replicas\` of ${targetName}. The autoscaler keeps scaling ${
        last.direction
      } to ${counted(
        last.to,
        'replica',
      )}, and the other, ${writer}, keeps setting it back.`,
      evidence: [...eventFacts(known), ...stateFacts(known)],
      advice: adviceFor(rival.ref?.kind),
    },
  };
}
