import type { CustomObject } from '../../kinds/CustomObject';
import type { Meaning, Signal } from './Signal';
import { meaningOfState, soundsFailed, wordsOf } from './vocabulary';

const STATE_KEY = /\b(?:phase|state|status|health|result)$/;
const ERROR_KEY =
  /^(?:(?:failure|error) (?:message|reason|description)|errors?(?: 0)?(?: message)?)$/;
const HISTORY = /\b(?:history|previous|prev|transitions?|desired|target)\b/;

function meaningOfField(path: string, value: string): Meaning | undefined {
  const words = wordsOf(path);
  if (HISTORY.test(words)) return undefined;
  if (/^(?:ready|healthy|ready to use)$/.test(words)) {
    if (value === 'true') return 'fine';
    if (value === 'false') return 'working';
  }
  if (ERROR_KEY.test(words))
    return /^(?:false|0|none|null)$/i.test(value) ? undefined : 'unready';
  const depth = path.split('.').length;
  if (!STATE_KEY.test(words)) {
    const isRemark = depth === 1 && /^(?:reason|message)$/.test(words);
    return isRemark && soundsFailed(wordsOf(value)) ? 'doubtful' : undefined;
  }
  const meaning = meaningOfState(value);
  if (depth === 1) return meaning;
  // Further down, a state is that of one part: a failure counts, but success says little about the whole.
  if (meaning === 'failed' || meaning === 'unready') return 'unready';
  return depth === 2 && meaning !== 'paused' ? meaning : undefined;
}

function replicaSignals({ spec, status }: CustomObject): Signal[] {
  const { fields = {} } = status;
  const field = ['readyReplicas', 'availableReplicas'].find(
    name => fields[name] !== undefined,
  );
  const wanted = spec.replicas ?? Number(fields.replicas);
  if (!field || Number.isNaN(wanted)) return [];
  return [
    { meaning: Number(fields[field]) >= wanted ? 'fine' : 'working', field },
  ];
}

export function fieldSignals(object: CustomObject): Signal[] {
  const signals = Object.entries(object.status.fields ?? {}).flatMap(
    ([field, value = '']): Signal[] => {
      const meaning = meaningOfField(field, value);
      return meaning ? [{ meaning, field }] : [];
    },
  );
  return [...signals, ...replicaSignals(object)];
}
