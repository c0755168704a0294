import type { Component } from './naming';

/** Old enough for every grace period, so that no finding appears as time passes. */
export const earlier = new Date(Date.now() - 3 * 3_600_000)
  .toISOString()
  .replace(/\.\d+Z/, 'Z');

export function condition(type: string, holds: boolean, reason?: string) {
  const status = holds ? 'True' : 'False';
  return { type, status, reason, lastTransitionTime: earlier };
}

export type PodState = 'running' | 'crashing' | 'succeeded' | 'failed';

export function podStatus(
  { name }: Component,
  state: PodState,
  startedAt = earlier,
) {
  const ready = state === 'running';
  const exit = (exitCode: number) => ({
    terminated: {
      exitCode,
      reason: exitCode ? 'Error' : 'Completed',
      startedAt,
      finishedAt: startedAt,
    },
  });
  const backOff = { reason: 'CrashLoopBackOff', message: 'back-off 5m0s' };
  const { phase, ...container } = {
    running: { phase: 'Running', state: { running: { startedAt } } },
    crashing: {
      phase: 'Running',
      state: { waiting: backOff },
      lastState: exit(1),
    },
    succeeded: { phase: 'Succeeded', state: exit(0) },
    failed: { phase: 'Failed', state: exit(1) },
  }[state];
  return {
    phase,
    hostIP: '10.0.0.1',
    podIP: '10.1.0.1',
    startTime: earlier,
    conditions: [
      condition('PodReadyToStartContainers', phase === 'Running'),
      condition('Initialized', true),
      condition('Ready', ready),
      condition('ContainersReady', ready),
      condition('PodScheduled', true),
    ],
    containerStatuses: [
      {
        name: 'main',
        image: `registry.example/${name}:1.4.2`,
        imageID: `registry.example/${name}@sha256:${'5e'.repeat(32)}`,
        containerID: `containerd://${'7c'.repeat(32)}`,
        ready,
        started: ready,
        restartCount: state === 'crashing' ? 30 : 0,
        ...container,
      },
    ],
  };
}

export function jobStatus(state: 'succeeded' | 'failed') {
  const types =
    state === 'failed'
      ? ['FailureTarget', 'Failed']
      : ['SuccessCriteriaMet', 'Complete'];
  const reason =
    state === 'failed' ? 'BackoffLimitExceeded' : 'CompletionsReached';
  return {
    startTime: earlier,
    completionTime: state === 'succeeded' ? earlier : undefined,
    [state]: 1,
    conditions: types.map(type => condition(type, true, reason)),
  };
}

export function replicaStatus(ready: number) {
  return {
    observedGeneration: 1,
    replicas: 2,
    readyReplicas: ready,
    availableReplicas: ready,
  };
}

export function releaseStatus({ name, namespace }: Component) {
  const message = `Helm install succeeded for release ${namespace}/${name}.v1 with chart web-app@1.0.0`;
  return {
    observedGeneration: 1,
    storageNamespace: namespace,
    lastAttemptedReleaseAction: 'install',
    conditions: ['Ready', 'Released'].map(type => ({
      ...condition(type, true, 'InstallSucceeded'),
      message,
      observedGeneration: 1,
    })),
    history: [
      {
        name,
        namespace,
        version: 1,
        status: 'deployed',
        chartName: 'web-app',
        chartVersion: '1.0.0',
        digest: `sha256:${'3d'.repeat(32)}`,
        firstDeployed: earlier,
        lastDeployed: earlier,
      },
    ],
  };
}
