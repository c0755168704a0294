import type { ClusterObject } from '../model/ClusterObject';
import {
  boolean,
  conditions,
  isRecord,
  message,
  number,
  object,
  type Read,
  scalar,
} from './readers';

const MAX_DEPTH = 3;
const MAX_FIELDS = 60;
const SECRET_KEY =
  /password|secret|token|credential|private|key$|cert|connectionstring|kubeconfig|^outputs?$/i;

const readSpec = object({
  suspend: boolean,
  suspended: boolean,
  paused: boolean,
  replicas: number,
});

/** An object of a kind whose fields the engine does not know. */
export type CustomObject = ClusterObject & {
  spec: Read<typeof readSpec>;
  /** `fields` holds the first plain values of the status, by dotted path. */
  status: { fields?: Record<string, string | undefined> };
};

function statusFields(status: Record<string, unknown>): Record<string, string> {
  const fields: [string, string][] = [];
  const pending = [{ prefix: '', record: status, depth: 1 }];
  for (const { prefix, record, depth } of pending) {
    for (const key of Object.keys(record).sort()) {
      if (fields.length === MAX_FIELDS || SECRET_KEY.test(key)) continue;
      const value = record[key];
      const text = message(scalar(value));
      if (text !== undefined) fields.push([prefix + key, text]);
      else if (isRecord(value) && depth < MAX_DEPTH) {
        pending.push({
          prefix: `${prefix}${key}.`,
          record: value,
          depth: depth + 1,
        });
      }
    }
  }
  return Object.fromEntries(fields);
}

export function readCustomBody(
  raw: Record<string, unknown>,
): Pick<CustomObject, 'spec' | 'status'> {
  const spec = readSpec(raw.spec) ?? {};
  if (!isRecord(raw.status)) return { spec, status: {} };
  return {
    spec,
    status: {
      conditions: conditions(raw.status.conditions),
      observedGeneration: number(raw.status.observedGeneration),
      fields: statusFields(raw.status),
    },
  };
}
