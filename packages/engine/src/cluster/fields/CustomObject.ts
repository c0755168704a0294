import type { ClusterObject, Condition } from '../../model/ClusterObject';
import {
  boolean,
  conditions,
  isRecord,
  number,
  object,
  type Read,
} from './readers';
import { statusFields } from './statusFields';

const MAX_PARTS = 50;

const readSpec = object({
  suspend: boolean,
  suspended: boolean,
  pause: boolean,
  paused: boolean,
  replicas: number,
});

/** An object of a kind whose fields the engine does not know. */
export type CustomObject = ClusterObject & {
  spec: Read<typeof readSpec>;
  status: {
    /** Plain values of the status, by dotted path. */
    fields?: Record<string, string | undefined>;
    /** Conditions one level down, as a route has for each gateway. */
    partConditions?: Condition[];
  };
};

/** Some operators keep their conditions in a map by type. */
function readConditions(value: unknown): Condition[] | undefined {
  return conditions(
    isRecord(value)
      ? Object.keys(value)
          .sort()
          .map(type => isRecord(value[type]) && { type, ...value[type] })
      : value,
  );
}

function readPartConditions(status: Record<string, unknown>): Condition[] {
  return Object.keys(status)
    .sort()
    .flatMap(key => status[key])
    .filter(isRecord)
    .filter(part => part.conditions)
    .slice(0, MAX_PARTS)
    .flatMap(part => readConditions(part.conditions) ?? []);
}

export function readCustomBody(
  raw: Record<string, unknown>,
): Pick<CustomObject, 'spec' | 'status'> {
  const spec = readSpec(raw.spec) ?? {};
  if (!isRecord(raw.status)) return { spec, status: {} };
  const partConditions = readPartConditions(raw.status);
  return {
    spec,
    status: {
      conditions: readConditions(raw.status.conditions),
      observedGeneration: number(raw.status.observedGeneration),
      fields: statusFields(raw.status),
      ...(partConditions.length > 0 ? { partConditions } : {}),
    },
  };
}
