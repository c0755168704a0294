import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  isRecord,
  message,
  number,
  object,
  string,
  timestamp,
} from '../../fields/readers';

/** Reads both the core and the events.k8s.io spelling. */
export const Event = defineKind({
  group: '',
  kind: 'Event',
  namespaced: true,
  specOf: raw => {
    const series = isRecord(raw.series) ? raw.series : {};
    const first =
      raw.firstTimestamp ?? raw.deprecatedFirstTimestamp ?? raw.eventTime;
    return {
      type: raw.type,
      reason: raw.reason,
      about: raw.involvedObject ?? raw.regarding,
      message: raw.message ?? raw.note,
      count: series.count ?? raw.count ?? raw.deprecatedCount,
      firstSeen: first,
      lastSeen:
        series.lastObservedTime ??
        raw.lastTimestamp ??
        raw.deprecatedLastTimestamp ??
        first,
    };
  },
  spec: {
    type: string,
    reason: string,
    about: object({
      apiVersion: string,
      kind: string,
      namespace: string,
      name: string,
      uid: string,
    }),
    message,
    count: number,
    firstSeen: timestamp,
    lastSeen: timestamp,
  },
});
export type Event = ObjectOf<typeof Event>;
