import { titled } from '../../cluster/kinds/named';
import type { Evidence } from '../../model/Finding';
import { HOUR, isYounger, MINUTE } from '../../model/util/time';
import { sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import {
  type Assessment,
  type AutoscalerCase,
  eventFacts,
  isOngoing,
  stateFacts,
} from './AutoscalerCase';
import { describeMetric } from './readMetrics';
import {
  lastOf,
  type Rescale,
  rescalesInEvents,
  rescalesInHistory,
} from './Rescale';
import { followsPodStarts, WARM_UP_ADVICE } from './warmUp';

export const flappingEntries = {
  'autoscaler.flapping': {
    title: 'The replica count keeps reversing',
    meaning:
      'The autoscaler changed direction 3 times within 30 minutes, or 5 times within an hour. A single rise and fall is not reported. While less than an hour of history is stored, the autoscaler’s events are used too. The finding ends 30 minutes after the last change of direction.',
    causes: [
      'The load comes in bursts, and the scale-down stabilization window is shorter than the gaps.',
      'New pods use much CPU while they warm up.',
      'The requests are so small that a little load moves the utilization far.',
    ],
    fix: 'Choose a change in the Autoscalers card to see the metrics behind it. Raise `behavior.scaleDown.stabilizationWindowSeconds`, or scale on a steadier metric.',
  },
} satisfies Entries;
type Code = keyof typeof flappingEntries;

/** Up and down again is one reversal, and doing that twice is three. */
const LIMITS = [
  { reversals: 3, window: 30 * MINUTE },
  { reversals: 5, window: HOUR },
];
const DEFAULT_SCALE_DOWN_WINDOW_SECONDS = 300;
const MAX_CHANGES_SHOWN = 4;

function episodeIn(all: Rescale[], now: number): Rescale[] | undefined {
  const rescales = all.filter(({ restoresBounds }) => !restoresBounds);
  const turns = rescales.filter(
    ({ direction }, index) =>
      index > 0 && direction !== rescales[index - 1].direction,
  );
  const limit = LIMITS.find(
    ({ reversals, window }) => lastOf(turns, window).length >= reversals,
  );
  return limit && isOngoing(turns, now)
    ? lastOf(rescales, limit.window)
    : undefined;
}

function historyFacts({ history }: AutoscalerCase): Evidence[] {
  return history
    .filter(({ by }) => by === 'autoscaler')
    .slice(-MAX_CHANGES_SHOWN)
    .flatMap(({ at, from, to, state }) =>
      fact(
        `${from} to ${to} replicas`,
        [
          `${at.slice(0, 19).replace('T', ' ')} UTC`,
          ...state.metrics.map(
            metric => `${metric.name} ${describeMetric(metric)}`,
          ),
        ].join(', '),
      ),
    );
}

export function flapping(known: AutoscalerCase): Assessment<Code> | undefined {
  const { autoscaler, target, targetName, history, rescaleEvents, now } = known;
  const recorded = episodeIn(rescalesInHistory(history), now);
  const historySuffices = !isYounger(history.at(0)?.at, HOUR, now);
  const episode =
    recorded ??
    (historySuffices
      ? undefined
      : episodeIn(rescalesInEvents(rescaleEvents), now));
  if (!episode) return undefined;

  const sizes = episode.map(({ to }) => to);
  const range = `between ${Math.min(...sizes)} and ${Math.max(
    ...sizes,
  )} replicas`;
  const window =
    autoscaler.spec.behavior?.scaleDown?.stabilizationWindowSeconds ??
    DEFAULT_SCALE_DOWN_WINDOW_SECONDS;
  const mayBeWarmUp = followsPodStarts(known, episode);
  return {
    verdict: 'flapping',
    detail: `It keeps going up and down, ${range}.`,
    problem: {
      code: 'autoscaler.flapping',
      severity: 'warning',
      // The target suffers and the autoscaler is the cause, but this keeps no pod from running.
      subject: target ?? autoscaler,
      chain: [autoscaler],
      involves: [autoscaler],
      cause: autoscaler.key,
      stops: 'nothing',
      summary: sentences(
        `${titled(
          autoscaler,
        )} keeps scaling ${targetName} up and down, ${range}.`,
        window < DEFAULT_SCALE_DOWN_WINDOW_SECONDS &&
          `Its scale-down stabilization window is only ${window} seconds, so it follows every dip.`,
        mayBeWarmUp &&
          'It scaled up just after pods started, so warm-up CPU may be counted as load.',
      ),
      evidence: [
        ...(recorded ? historyFacts(known) : eventFacts(known)),
        ...stateFacts(known),
      ],
      advice: sentences(
        mayBeWarmUp && WARM_UP_ADVICE,
        `Raise \`behavior.scaleDown.stabilizationWindowSeconds\` from ${window} until it outlasts the dips in load, or scale on a steadier metric.`,
      ),
    },
  };
}
