import {
  type ClusterConnection,
  ClusterRequestError,
  readLogTail,
} from 'backstage-plugin-reconciliation-health-node';
import {
  type LogAlertTarget,
  type LogObservation,
  redact,
  type Ref,
} from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';

const LIMITS = {
  tailLines: 500,
  limitBytes: 512 * 1024,
  sinceSeconds: 3600,
  timeoutMs: 10_000,
};
const MAX_LINE_LENGTH = 1000;

interface Source {
  connection: ClusterConnection;
  signal: AbortSignal;
}

/** The latest line with the alert text in the newest pod that has one; else why a log could not be read. */
export async function searchLogs(
  source: Source,
  { text, pods }: LogAlertTarget,
  previous: LogObservation | undefined,
): Promise<LogObservation | undefined> {
  let failure: LogObservation | undefined;
  for (const { pod, containers } of pods) {
    for (const container of containers) {
      const found = await searchContainer(source, pod, container, text);
      if (found && 'line' in found) return found;
      failure ??= found;
    }
  }

  // A line that has scrolled out of the tail, or cannot be looked for, was still written. Only new pods clear it early.
  const isReplaced =
    !failure &&
    pods.length > 0 &&
    pods.every(({ pod }) => pod.uid !== previous?.pod.uid);
  return isRecentMatch(previous) && !isReplaced ? previous : failure;
}

function isRecentMatch(observation: LogObservation | undefined): boolean {
  const at = observation && 'line' in observation && observation.at;
  return at ? Date.now() - Date.parse(at) < LIMITS.sinceSeconds * 1000 : false;
}

async function searchContainer(
  { connection, signal }: Source,
  pod: Ref,
  container: string,
  text: string,
): Promise<LogObservation | undefined> {
  try {
    const lines = await readLogTail(connection, {
      pod,
      container,
      signal,
      ...LIMITS,
    });
    const matches = lines.filter(line => line.text.includes(text));
    const last = matches.at(-1);
    return (
      last && {
        pod,
        container,
        line: excerpt(redact(last.text), text),
        at: last.at,
        count: matches.length,
      }
    );
  } catch (error) {
    signal.throwIfAborted();
    // The pod has gone, or its container is between two attempts.
    const hasNoLog =
      error instanceof ClusterRequestError &&
      [400, 404].includes(error.status ?? 0);
    return hasNoLog
      ? undefined
      : { pod, container, error: describeError(error) };
  }
}

function excerpt(line: string, text: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const start = Math.max(0, line.indexOf(text) - MAX_LINE_LENGTH / 2);
  const end = start + MAX_LINE_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${
    end < line.length ? '…' : ''
  }`;
}
