import { defineKind, type ObjectOf } from '../../fields/defineKind';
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

const v2 = defineKind({
  group: 'autoscaling',
  kind: 'HorizontalPodAutoscaler',
  namespaced: true,
  versions: ['v2', 'v2beta2', 'v1'],
  spec: {
    scaleTargetRef: object({ apiVersion: string, kind: string, name: string }),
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
});

export const HorizontalPodAutoscaler: typeof v2 = {
  ...v2,
  readBody: raw => v2.readBody(asAutoscalingV2(raw)),
};
export type HorizontalPodAutoscaler = ObjectOf<typeof HorizontalPodAutoscaler>;
