import { kinds } from '../kube/kinds';
import { entityLabels } from './Scenario';

/** A pod template whose one container is named like the workload. */
export interface WorkloadOptions {
  /** The pod's script. */
  annotations?: Record<string, string>;
  /** Added to the container. */
  container?: object;
  /** Added to the pod's spec. */
  pod?: object;
}

export function podTemplate(
  name: string,
  { annotations, container, pod }: WorkloadOptions = {},
) {
  return {
    metadata: { labels: { app: name }, annotations },
    spec: {
      containers: [
        { name, image: `registry.example.com/${name}:1.0.0`, ...container },
      ],
      ...pod,
    },
  };
}

export function deployment(
  namespace: string,
  name: string,
  options?: WorkloadOptions,
) {
  return {
    ...kinds.deployment,
    metadata: { namespace, name, labels: entityLabels(namespace) },
    spec: {
      replicas: 1,
      selector: { matchLabels: { app: name } },
      template: podTemplate(name, options),
    },
  };
}

/** Runs once, without retries. */
export function job(
  namespace: string,
  name: string,
  options: WorkloadOptions = {},
) {
  const pod = { restartPolicy: 'Never', ...options.pod };
  return {
    ...kinds.job,
    metadata: { namespace, name, labels: entityLabels(namespace) },
    spec: { backoffLimit: 0, template: podTemplate(name, { ...options, pod }) },
  };
}
