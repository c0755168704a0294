import type { Health } from '../../model/Health';
import type { KindConvention } from '../../model/KindConvention';
import { kindKey } from '../../model/Ref';
import { isOutdated } from '../../model/util/conditions';
import type { CustomObject } from '../fields/CustomObject';
import type { RuleContext } from '../graph/RuleContext';
import { conventionSignals } from './conventions/conventionSignals';
import { reportsDeleted } from './conventions/deletedState';
import { passedTest } from './conventions/passedTest';
import type { Meaning, Signal } from './conventions/Signal';

export interface CustomState {
  health: Health;
  /** What decided it. */
  signals: Signal[];
}

export const healthOfMeaning: Record<Meaning, Health> = {
  failed: 'degraded',
  paused: 'suspended',
  working: 'progressing',
  unready: 'degraded',
  incomplete: 'progressing',
  doubtful: 'unknown',
  fine: 'healthy',
};

/** The first meaning that any signal has decides. */
const PRECEDENCE: Meaning[] = [
  'failed',
  'paused',
  'working',
  'unready',
  'incomplete',
  'doubtful',
  'fine',
];

function isPaused({ spec, annotations }: CustomObject): boolean {
  return (
    Boolean(spec.suspend || spec.suspended || spec.pause || spec.paused) ||
    Object.entries(annotations).some(
      ([key, value]) => key.endsWith('/paused') && value !== 'false',
    )
  );
}

function statedSignals(
  object: CustomObject,
  { failed, progressing, healthy }: Partial<KindConvention>,
): Signal[] {
  return (
    [
      ['failed', failed],
      ['working', progressing],
      ['fine', healthy],
    ] as const
  ).flatMap(([meaning, tests]) => {
    const witness = passedTest(object, tests);
    return witness ? [{ meaning, ...witness }] : [];
  });
}

/** A state that the config defines is never guessed. */
function guessedSignals(
  object: CustomObject,
  { failed, healthy }: Partial<KindConvention>,
): Signal[] {
  return conventionSignals(object).map(signal => {
    const health = healthOfMeaning[signal.meaning];
    const isStated =
      (health === 'degraded' && failed?.length) ||
      (health === 'healthy' && healthy?.length);
    return isStated ? { ...signal, meaning: 'doubtful' } : signal;
  });
}

/** Some controllers record a generation only once it has succeeded, so with none recorded a failure is current. */
function isStale(object: CustomObject, { condition, meaning }: Signal) {
  const observed =
    condition?.observedGeneration ?? object.status.observedGeneration ?? 0;
  return (
    isOutdated(object, condition) &&
    (observed > 0 || healthOfMeaning[meaning] !== 'degraded')
  );
}

/** Many controllers return on an error before they record the generation, so only a condition can date its failure. */
function isUndatedFailure({ meaning, condition }: Signal): boolean {
  return meaning === 'failed' && condition?.observedGeneration === undefined;
}

export function judgeCustom(
  object: CustomObject,
  context: RuleContext,
): CustomState {
  const convention: Partial<KindConvention> =
    context.conventions.get(kindKey(object)) ?? {};
  if (convention.passive) return { health: 'healthy', signals: [] };
  if (reportsDeleted(object, context))
    return { health: 'deleting', signals: [] };
  if (isPaused(object)) return { health: 'suspended', signals: [] };

  const stated = statedSignals(object, convention);
  const all = stated.length > 0 ? stated : guessedSignals(object, convention);
  const current = all.filter(
    signal =>
      !isStale(object, signal) ||
      (stated.length === 0 && isUndatedFailure(signal)),
  );
  const meaning = PRECEDENCE.find(one =>
    current.some(signal => signal.meaning === one),
  );
  // A condition that is set once keeps its first generation. Only a stale summary or complaint means "not seen yet".
  const lags = all.some(
    signal =>
      isStale(object, signal) &&
      (!meaning ||
        signal.meaning !== 'fine' ||
        signal.condition?.type === 'Ready'),
  );
  const health = meaning ? healthOfMeaning[meaning] : 'unknown';
  if (lags && (health === 'healthy' || health === 'unknown'))
    return { health: 'progressing', signals: [] };
  return {
    health,
    signals: current.filter(signal => signal.meaning === meaning),
  };
}
