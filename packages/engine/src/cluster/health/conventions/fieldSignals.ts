import { trueCondition } from '../../../model/util/conditions';
import type { CustomObject } from '../../fields/CustomObject';
import type { Meaning, Signal } from './Signal';
import { meaningOfState, soundsFailed, wordsOf } from './vocabulary';

const STATE_KEY = /\b(?:phase|state|status|health|result)$/;
const ERROR_KEY =
  /^(?:(?:failure|error) (?:message|reason|description)|errors?(?: 0)?(?: message)?)$/;
const FAILURE_COUNT_KEY =
  /^(?:(?:failed|unhealthy|unavailable|degraded) \w+|\w+ (?:failed|unhealthy)|error count)$/;
const HISTORY = /\b(?:history|previous|prev|transitions?|desired|target)\b/;

/** A state below the top is that of one part: trouble counts, but success says little about the whole. */
function meaningOfPart(
  meaning: Meaning | undefined,
  depth: number,
  isReady: boolean,
): Meaning | undefined {
  if (meaning === 'failed' || meaning === 'unready')
    return isReady ? 'doubtful' : 'unready';
  if (isReady || meaning === 'paused') return undefined;
  if (meaning === 'working') return 'incomplete';
  return meaning === 'fine' && depth > 2 ? undefined : meaning;
}

function meaningOfField(
  path: string,
  value: string,
  isReady: boolean,
): Meaning | undefined {
  const words = wordsOf(path);
  const depth = path.split('.').length;
  if (HISTORY.test(words)) return undefined;
  if (/^(?:ready|healthy|ready to use)$/.test(words)) {
    if (value === 'true') return 'fine';
    if (value === 'false')
      return words === 'healthy' ? 'unready' : 'incomplete';
  }
  if (ERROR_KEY.test(words)) {
    if (/^(?:false|0|none|null)$/i.test(value)) return undefined;
    return isReady ? 'doubtful' : 'failed';
  }
  if (depth === 1 && FAILURE_COUNT_KEY.test(words) && Number(value) > 0)
    return 'doubtful';
  if (!STATE_KEY.test(words)) {
    const isRemark = depth === 1 && /^(?:reason|message)$/.test(words);
    return isRemark && soundsFailed(wordsOf(value)) ? 'doubtful' : undefined;
  }
  const meaning = meaningOfState(value);
  // That the last operation went well does not say how things are now.
  if (meaning === 'fine' && /^last /.test(words)) return undefined;
  if (depth > 1) return meaningOfPart(meaning, depth, isReady);
  // Ready and failed at once: one of the two is left over, and nothing says which.
  if (isReady)
    return meaning === 'failed' || meaning === 'unready' ? 'doubtful' : meaning;
  // A finished step or a good part does not outweigh a word for the whole that is not understood.
  return meaning ?? (/^(?:phase|health)$/.test(words) ? 'doubtful' : undefined);
}

function replicaSignals({ spec, status }: CustomObject): Signal[] {
  const { fields = {} } = status;
  const field = ['readyReplicas', 'availableReplicas'].find(
    name => fields[name] !== undefined,
  );
  const wanted = spec.replicas ?? Number(fields.replicas);
  if (!field || Number.isNaN(wanted)) return [];
  return [
    { meaning: Number(fields[field]) >= wanted ? 'fine' : 'incomplete', field },
  ];
}

export function fieldSignals(object: CustomObject): Signal[] {
  const isReady = Boolean(trueCondition(object, 'Ready'));
  const signals = Object.entries(object.status.fields ?? {}).flatMap(
    ([field, value = '']): Signal[] => {
      const meaning = meaningOfField(field, value, isReady);
      return meaning ? [{ meaning, field }] : [];
    },
  );
  return [...signals, ...replicaSignals(object)];
}
