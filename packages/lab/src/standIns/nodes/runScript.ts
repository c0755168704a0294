import { messageOf } from '../../util/messageOf';
import { sha256 } from '../../util/sha256';
import {
  hasMountedFile,
  readMountedFile,
  type VolumeDirectories,
  writeMountedFile,
} from './accessFile';
import { type PodScript, scriptAnnotation } from './podScript';
import type { Container, Node, Pod } from './types';

/** What one start of a container does. */
export interface Outcome {
  /** Infinity for a container that goes on running. */
  runMs: number;
  exitCode: number;
  reason: string;
  message?: string;
  log: string[];
}

export interface Start {
  pod: Pod;
  container: Container;
  node: Node;
  volumes: VolumeDirectories;
  /** 1 for the first. */
  attempt: number;
  /** The variables that it takes from Secrets. */
  secrets: Record<string, string>;
}

export function settingOf(
  pod: Pod,
  container: Container,
  setting: keyof PodScript,
): string | undefined {
  const annotations = pod.metadata.annotations ?? {};
  const own = annotations[scriptAnnotation(setting, container.name)];
  return (
    own ??
    (isInit(pod, container)
      ? undefined
      : annotations[scriptAnnotation(setting)])
  );
}

export function isInit(pod: Pod, container: Container): boolean {
  return (
    pod.spec.initContainers?.some(({ name }) => name === container.name) ??
    false
  );
}

export function runScript(start: Start): Outcome {
  try {
    return interpret(start);
  } catch (error) {
    return {
      runMs: 0,
      exitCode: 128,
      reason: 'StartError',
      message: messageOf(error),
      log: [],
    };
  }
}

/** As a database does: the first start notes the password with the data, and every later one needs the same. */
function unlock({ container, volumes, secrets }: Start, line: string): void {
  const [path, variable] = line.split('=');
  const digest = sha256(secrets[variable] ?? '');
  if (!hasMountedFile(container, volumes, path))
    writeMountedFile(container, volumes, path, digest);
  else if (readMountedFile(container, volumes, path) !== digest)
    throw new Error('FATAL: password authentication failed');
}

function interpret(start: Start): Outcome {
  const { pod, container, node, volumes, attempt } = start;
  const text = (setting: keyof PodScript) => settingOf(pod, container, setting);
  const lines = (setting: keyof PodScript) =>
    text(setting)?.trimEnd().split('\n') ?? [];
  const number = (setting: keyof PodScript) => {
    const value = text(setting);
    if (value === undefined) return undefined;
    if (setting === 'run-seconds' && value === 'forever') return Infinity;
    if (
      /^\d{1,9}$/.test(value) ||
      (setting === 'run-seconds' && Number(value) >= 0)
    )
      return Number(value);
    throw new Error(
      `${scriptAnnotation(setting)} must be a number, not "${value}"`,
    );
  };

  const log = lines('log');
  const failAttempts = number('fail-attempts');
  const neededLabels = text('needs-node-label')?.split(',');
  // With a condition for failing, the exit code and the termination message describe only the failure.
  const isConditional =
    failAttempts !== undefined || neededLabels !== undefined;
  const failsNow =
    attempt <= (failAttempts ?? 0) ||
    neededLabels?.some(
      label => node.metadata.labels?.[label.trim()] === undefined,
    );
  let exitCode = isConditional ? undefined : number('exit-code');
  if (failsNow) exitCode = number('exit-code') || 1;

  try {
    for (const line of lines('locked-by')) unlock(start, line);
    for (const line of lines('write-file')) {
      const [path, ...content] = line.split('=');
      writeMountedFile(container, volumes, path, content.join('='));
    }
    for (const path of lines('read-file'))
      log.push(...readMountedFile(container, volumes, path).split('\n'));
  } catch (error) {
    log.push(messageOf(error));
    exitCode = 1;
  }

  if (exitCode) log.push(...lines('failure-log'));
  const isServer =
    (isInit(pod, container) ? container : pod.spec).restartPolicy === 'Always';
  const fallsBackToLog =
    exitCode && container.terminationMessagePolicy === 'FallbackToLogsOnError';
  const message =
    isConditional && !exitCode ? undefined : text('termination-message');
  return {
    runMs:
      1000 *
      (number('run-seconds') ??
        (isServer && exitCode === undefined ? Infinity : 0)),
    exitCode: exitCode ?? 0,
    reason: exitCode ? text('termination-reason') ?? 'Error' : 'Completed',
    message: message ?? (fallsBackToLog ? log.join('\n') : undefined),
    log,
  };
}
