import { groupOf, type Ref } from '../../../model/Ref';
import { falseCondition, trueCondition } from '../../../model/util/conditions';
import { defineKind, type Edge, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  number,
  object,
  scalar,
  string,
  timestamp,
} from '../../fields/readers';
import { asAutoscalingV2 } from './asAutoscalingV2';

const metricValue = object({
  averageUtilization: number,
  averageValue: scalar,
  value: scalar,
});

const metricSource = object({
  name: string,
  container: string,
  metric: object({ name: string }),
  target: metricValue,
  current: metricValue,
});

const metrics = arrayOf(
  object({
    type: string,
    resource: metricSource,
    containerResource: metricSource,
    pods: metricSource,
    object: metricSource,
    external: metricSource,
  }),
);

const scalingRules = object({ stabilizationWindowSeconds: number });

export const HorizontalPodAutoscaler = defineKind(
  {
    group: 'autoscaling',
    kind: 'HorizontalPodAutoscaler',
    namespaced: true,
    versions: ['v2', 'v2beta2', 'v1'],
    scan: 'required',
    noun: 'autoscaler',
    convert: asAutoscalingV2,
    spec: {
      scaleTargetRef: object({
        apiVersion: string,
        kind: string,
        name: string,
      }),
      minReplicas: number,
      maxReplicas: number,
      metrics,
      behavior: object({ scaleUp: scalingRules, scaleDown: scalingRules }),
    },
    status: {
      currentReplicas: number,
      desiredReplicas: number,
      lastScaleTime: timestamp,
      currentMetrics: metrics,
    },
  },
  {
    edges: (autoscaler): Edge[] => [
      { relation: 'scales', to: scaleTargetOf(autoscaler) },
    ],
    health(autoscaler) {
      const inactive = falseCondition(autoscaler, 'ScalingActive');
      if (
        falseCondition(autoscaler, 'AbleToScale')?.reason?.startsWith('Failed')
      )
        return 'degraded';
      if (inactive)
        return inactive.reason === 'ScalingDisabled' ? 'healthy' : 'degraded';
      return trueCondition(autoscaler, 'AbleToScale')
        ? 'healthy'
        : 'progressing';
    },
    hasGrace: true,
  },
);
export type HorizontalPodAutoscaler = ObjectOf<typeof HorizontalPodAutoscaler>;

export function scaleTargetOf({
  spec,
  namespace,
}: HorizontalPodAutoscaler): Ref | undefined {
  const { apiVersion, kind, name } = spec.scaleTargetRef ?? {};
  return kind && name
    ? { group: groupOf(apiVersion), kind, namespace, name }
    : undefined;
}
