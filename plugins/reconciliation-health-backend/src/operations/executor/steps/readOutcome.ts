import type { SavedOutcome } from 'backstage-plugin-reconciliation-health-common';
import {
  type ClusterObject,
  type Ref,
  redact,
} from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import type { RoutingClient } from '../run/RoutingClient';

const MAX_PODS = 5;
const MAX_LOGS = 15;
const TAIL_BYTES = 8 * 1024;
const MAX_BYTES_PER_OPERATION = 1024 * 1024;
const MAX_SUMMARY_LENGTH = 4000;

interface ContainerStatus {
  name?: string;
  state?: {
    terminated?: { exitCode?: number; reason?: string; message?: string };
  };
}

interface PodStatus {
  phase?: string;
  initContainerStatuses?: ContainerStatus[];
  containerStatuses?: ContainerStatus[];
}

function containersOf(pod: ClusterObject): ContainerStatus[] {
  const { initContainerStatuses = [], containerStatuses = [] } =
    pod.status as PodStatus;
  return [...initContainerStatuses, ...containerStatuses];
}

function endOf({ kind, name, status }: ClusterObject): string {
  const end = status.conditions?.find(
    ({ type = '', status: holds }) =>
      ['Complete', 'Failed'].includes(type) && holds === 'True',
  );
  const state = end?.type ?? (status as PodStatus).phase ?? 'unfinished';
  return `${kind} \`${name}\` ended as ${state}${
    end?.reason ? ` (${end.reason})` : ''
  }.`;
}

function exitsOf(pod: ClusterObject): string[] {
  return containersOf(pod).flatMap(({ name, state }) => {
    const exit = state?.terminated;
    if (!exit) return [];
    return `Container \`${name}\` of pod \`${pod.name}\` exited with code ${
      exit.exitCode
    }${exit.message ? `: ${exit.message.trim()}` : '.'}`;
  });
}

/** How a Job or a pod ended, with the log tails of its newest pods. A log that cannot be read holds nothing up. */
export async function readOutcome(
  client: RoutingClient,
  { ref, pods, earlier }: { ref: Ref; pods: Ref[]; earlier: SavedOutcome[] },
): Promise<SavedOutcome> {
  const wanted = new Map([ref, ...pods].map(one => [one.uid, one]));
  const found = (await client.getSlim([...wanted.values()])).filter(({ uid }) =>
    wanted.has(uid),
  );
  const newest = found
    .filter(({ kind }) => kind === 'Pod')
    .sort((a, b) =>
      (b.creationTimestamp ?? '').localeCompare(a.creationTimestamp ?? ''),
    )
    .slice(0, MAX_PODS);
  const isFull = JSON.stringify(earlier).length > MAX_BYTES_PER_OPERATION;

  const readTail = async (pod: ClusterObject, container: string) => {
    if (isFull) return { error: 'The operation has no room for more logs.' };
    return client.logTail(pod, container, { limitBytes: TAIL_BYTES }).then(
      tail => ({ tail }),
      error => ({ error: describeError(error) }),
    );
  };
  const logs = await Promise.all(
    newest
      .flatMap(pod => containersOf(pod).map(({ name = '' }) => ({ pod, name })))
      .slice(0, MAX_LOGS)
      .map(async ({ pod, name }) => ({
        pod: pod.name,
        container: name,
        ...(await readTail(pod, name)),
      })),
  );
  const sentences = [
    ...found.filter(({ uid }) => uid === ref.uid).map(endOf),
    ...newest.flatMap(exitsOf),
  ];
  return {
    ref,
    summary: redact(sentences.join(' ')).slice(0, MAX_SUMMARY_LENGTH),
    logs,
  };
}
