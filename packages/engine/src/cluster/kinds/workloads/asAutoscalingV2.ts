import { isRecord, string } from '../../fields/readers';

type Raw = Record<string, unknown>;

const recordOrEmpty = (value: unknown): Raw => (isRecord(value) ? value : {});

function annotatedList({ metadata }: Raw, name: string): Raw[] {
  const annotations = recordOrEmpty(recordOrEmpty(metadata).annotations);
  const text = string(annotations[`autoscaling.alpha.kubernetes.io/${name}`]);
  try {
    const list: unknown = JSON.parse(text ?? '[]');
    return Array.isArray(list) ? list.filter(isRecord) : [];
  } catch {
    return [];
  }
}

/** The annotations spell a metric's values flat, such as `targetAverageValue`. */
function nested(metric: Raw, side: 'target' | 'current'): Raw {
  return Object.fromEntries(
    Object.entries(metric).map(([key, source]) => [
      key,
      isRecord(source)
        ? {
            ...source,
            metric: { name: source.metricName },
            [side]: {
              averageUtilization: source[`${side}AverageUtilization`],
              averageValue:
                source[`${side}AverageValue`] ?? source.averageValue,
              value: source[`${side}Value`],
            },
          }
        : source,
    ]),
  );
}

function cpu(side: 'target' | 'current', averageUtilization: unknown): Raw[] {
  return averageUtilization === undefined
    ? []
    : [{ resource: { name: 'cpu', [side]: { averageUtilization } } }];
}

/** Version 1 has fields for CPU alone, and keeps its conditions and other metrics as JSON in annotations. */
export function asAutoscalingV2(raw: Raw): Raw {
  const spec = recordOrEmpty(raw.spec);
  const status = recordOrEmpty(raw.status);
  return {
    spec: {
      ...spec,
      metrics: spec.metrics ?? [
        ...annotatedList(raw, 'metrics').map(one => nested(one, 'target')),
        ...cpu('target', spec.targetCPUUtilizationPercentage),
      ],
    },
    status: {
      ...status,
      conditions: status.conditions ?? annotatedList(raw, 'conditions'),
      currentMetrics: status.currentMetrics ?? [
        ...annotatedList(raw, 'current-metrics').map(one =>
          nested(one, 'current'),
        ),
        ...cpu('current', status.currentCPUUtilizationPercentage),
      ],
    },
  };
}
