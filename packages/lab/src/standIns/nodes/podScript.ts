type Setting =
  | 'exit-code'
  | 'run-seconds'
  | 'termination-message'
  | 'termination-reason'
  | 'log'
  | 'failure-log'
  | 'fail-attempts'
  | 'needs-node-label'
  | 'ready'
  | 'write-file'
  | 'read-file'
  | 'locked-by'
  | 'never-terminate'
  | 'missing-image'
  | 'cpu'
  | 'total-cpu'
  | 'memory'
  | 'total-memory'
  | 'usage-step-seconds';

/** How a pod behaves on the lab's nodes. docs/lab.md explains each setting. */
export type PodScript = Partial<Record<Setting, string | number | boolean>>;

/** An image whose name contains this cannot be pulled. */
export const missingImageMarker = 'does-not-exist';

export function scriptAnnotation(
  setting: keyof PodScript,
  container?: string,
): string {
  return `lab.reconciliation-health/${setting}${
    container ? `.${container}` : ''
  }`;
}

/** The pod annotations for a script: for all regular containers, or for the one named. */
export function podScript(
  script: PodScript,
  container?: string,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(script).map(([setting, value]) => [
      scriptAnnotation(setting as Setting, container),
      String(value),
    ]),
  );
}
