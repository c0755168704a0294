import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  message,
  number,
  object,
  type Read,
  string,
  timestamp,
} from '../../fields/readers';
import { podSpecShape } from './podSpec';

const termination = object({
  exitCode: number,
  reason: string,
  message,
  startedAt: timestamp,
  finishedAt: timestamp,
});

const containerState = object({
  waiting: object({ reason: string, message }),
  running: object({ startedAt: timestamp }),
  terminated: termination,
});

const containerStatuses = arrayOf(
  object({
    name: string,
    ready: boolean,
    restartCount: number,
    state: containerState,
    lastState: containerState,
  }),
);

export type Termination = Read<typeof termination>;
export type ContainerStatus = Read<typeof containerStatuses>[number];

export const Pod = defineKind({
  group: '',
  kind: 'Pod',
  namespaced: true,
  spec: podSpecShape,
  status: {
    phase: string,
    reason: string,
    message,
    startTime: timestamp,
    nominatedNodeName: string,
    initContainerStatuses: containerStatuses,
    containerStatuses,
  },
});
export type Pod = ObjectOf<typeof Pod>;

export function isFinishedPod(pod: Pod): boolean {
  return pod.status.phase === 'Succeeded' || pod.status.phase === 'Failed';
}
