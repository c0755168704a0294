import type {
  MetricReading,
  ReplicaChange,
} from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { plural } from '../../health/plural';

const authors: Record<ReplicaChange['by'], string> = {
  autoscaler: 'by the autoscaler',
  other: 'not by the autoscaler',
  unknown: 'author unknown',
};

export function describeChange({ from, to, by }: ReplicaChange): string {
  return from === undefined
    ? `First seen with ${plural(to, 'replica')}`
    : `${from} to ${plural(to, 'replica')}, ${authors[by]}`;
}

export function describeMetrics(metrics: MetricReading[]): string {
  return metrics
    .map(
      ({ name, current = 'unknown', target = 'unknown' }) =>
        `${name} ${current}, target ${target}`,
    )
    .join('; ');
}

export function formatTime(at: string): string {
  return DateTime.fromISO(at, { locale: 'en' }).toFormat('d MMM HH:mm:ss');
}
