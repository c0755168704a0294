import type { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import type { MetricReading } from '../../model/AutoscalerState';
import { parseAmount } from '../scheduling/requestsOf';

type Metric = NonNullable<HorizontalPodAutoscaler['spec']['metrics']>[number];

const MEBIBYTE = 2 ** 20;
const measures = ['averageUtilization', 'averageValue', 'value'] as const;

function sourceOf(metric: Metric) {
  const { resource, containerResource, pods, object, external } = metric;
  return resource ?? containerResource ?? pods ?? object ?? external;
}

function nameOf(metric: Metric): string | undefined {
  const source = sourceOf(metric);
  const name = source?.name ?? source?.metric?.name;
  return name && source?.container ? `${name} of ${source.container}` : name;
}

/** The controller reports bytes, and thousandths of anything else. */
function written(name: string, value: number | string): string {
  if (typeof value === 'number') return `${value}%`;
  const amount = parseAmount(value) / 1000;
  if (/^cpu\b/.test(name)) return value;
  if (/^memory\b/.test(name) && amount >= MEBIBYTE)
    return `${Math.round(amount / MEBIBYTE)}Mi`;
  return value.endsWith('m') ? String(amount) : value;
}

function amountOf(value: number | string | undefined): number | undefined {
  return typeof value === 'string' ? parseAmount(value) / 1000 : value;
}

/** Each metric that the autoscaler follows, with its last reading if it has one. */
export function readMetrics({
  spec,
  status,
}: HorizontalPodAutoscaler): MetricReading[] {
  const unmatched = [...(status.currentMetrics ?? [])];
  return (spec.metrics ?? []).flatMap(metric => {
    const name = nameOf(metric);
    const goal = sourceOf(metric)?.target;
    if (!name) return [];
    // Two metrics may share a name and differ in their selectors.
    const index = unmatched.findIndex(other => nameOf(other) === name);
    const [reading] = index < 0 ? [] : unmatched.splice(index, 1);
    const measure = measures.find(one => goal?.[one] !== undefined);
    const target = measure && goal?.[measure];
    const current = measure && reading && sourceOf(reading)?.current?.[measure];
    const ratio = (amountOf(current) ?? NaN) / (amountOf(target) ?? NaN);
    return {
      name,
      ...(current !== undefined && { current: written(name, current) }),
      ...(target !== undefined && { target: written(name, target) }),
      ...(Number.isFinite(ratio) && { ratio: Number(ratio.toFixed(4)) }),
    };
  });
}

export function describeMetric({ current, target }: MetricReading): string {
  return `${current ?? 'unknown'} against a target of ${target ?? 'unknown'}`;
}
