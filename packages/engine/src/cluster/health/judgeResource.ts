import { kindKey } from '../../model/Ref';
import { isOutdated } from '../../model/util/conditions';
import { isOlder, isYounger, MINUTE, timeOf } from '../../model/util/time';
import type { CustomObject } from '../fields/CustomObject';
import { linksOf } from '../graph/followLinks';
import type { RuleContext } from '../graph/RuleContext';
import type { ClusterEvent } from '../kinds/core/Event';
import { descriptionOf } from '../operators/describedKinds';
import type { DescribedState, Sign } from '../operators/KindDescription';
import type { Witness } from './conventions/passedTest';
import { type CustomState, healthOfMeaning, judgeCustom } from './customHealth';

/** An operator reports errors while what its new object needs is still being made. */
export const FRESH_GRACE = 5 * MINUTE;

export interface ResourceState extends CustomState {
  /** The state of its operator's description that holds, if one does. */
  described?: DescribedState;
}

const PERSISTENCE = 10 * MINUTE;

/** A warning that came a few times in some days is not. */
function isPersistent(
  { type, count = 1, firstSeen, lastSeen }: ClusterEvent['spec'],
  now: number,
): boolean {
  const span = timeOf(lastSeen) - timeOf(firstSeen);
  return (
    type === 'Warning' &&
    isYounger(lastSeen, PERSISTENCE, now) &&
    span >= PERSISTENCE &&
    span / count < PERSISTENCE
  );
}

function witnessOf(
  object: CustomObject,
  sign: Sign,
  { graph, now }: RuleContext,
): Witness | undefined {
  const { conditions = [], partConditions = [], fields = {} } = object.status;
  if ('annotation' in sign)
    return sign.is.test(object.annotations[sign.annotation] ?? '')
      ? {}
      : undefined;
  if ('only' in sign)
    return linksOf(object, sign.only).length === 1 ? {} : undefined;
  if ('needs' in sign || 'lacks' in sign) {
    const kind = 'needs' in sign ? sign.needs : sign.lacks;
    const links = linksOf(object, 'needs').filter(link => link.kind === kind);
    return links.length > 0 &&
      ('needs' in sign || links.every(link => graph.isAbsent(link)))
      ? {}
      : undefined;
  }
  if ('event' in sign)
    return graph
      .eventsOf(object)
      .some(
        ({ spec }) =>
          sign.event.test(spec.reason ?? '') && isPersistent(spec, now),
      )
      ? {}
      : undefined;
  if ('condition' in sign) {
    const condition = [...conditions, ...partConditions].find(
      one =>
        one.type === sign.condition &&
        one.status === (sign.status ?? 'True') &&
        (sign.reason?.test(one.reason ?? '') ?? true) &&
        (sign.message?.test(one.message ?? '') ?? true) &&
        !isOutdated(object, one),
    );
    return condition && { condition };
  }
  if (isOutdated(object)) return undefined;
  const { field: wanted } = sign;
  const paths =
    typeof wanted === 'string'
      ? [wanted]
      : Object.keys(fields).filter(path => wanted.test(path));
  const field = paths.find(path => {
    const value = fields[path];
    if (value === undefined) return false;
    return 'is' in sign
      ? sign.is.test(value)
      : isOlder(value, sign.passedMinutesAgo * MINUTE, now);
  });
  return field ? { field } : undefined;
}

/** A custom object's state: by the config if that states one, else by its operator's description, else by the usual conventions. */
export function judgeResource(
  object: CustomObject,
  context: RuleContext,
): ResourceState {
  const guessed = judgeCustom(object, context);
  const { healthy, failed, progressing, passive } =
    context.conventions.get(kindKey(object)) ?? {};
  const isConfigured =
    passive || healthy?.length || failed?.length || progressing?.length;
  const isSetAside =
    guessed.health === 'deleting' ||
    (guessed.health === 'suspended' && guessed.signals.length === 0);
  if (isConfigured || isSetAside) return guessed;
  const { conditions = [], partConditions = [] } = object.status;
  const all = [...conditions, ...partConditions];
  if (all.length > 0 && all.every(condition => isOutdated(object, condition)))
    return guessed;

  for (const described of descriptionOf(object)?.states ?? []) {
    const { means, when, unless } = described;
    const witnesses = when.map(sign => witnessOf(object, sign, context));
    if (
      witnesses.includes(undefined) ||
      (unless && witnessOf(object, unless, context))
    )
      continue;
    const meaning = means === 'stale' ? 'doubtful' : means;
    return {
      health: healthOfMeaning[meaning],
      signals: [{ meaning, ...witnesses[0] }],
      described,
    };
  }
  return guessed;
}
