import {
  containersOf,
  namedContainer,
  type PodContainer,
} from '../../cluster/kinds/workloads/containersOf';
import type { Pod, Termination } from '../../cluster/kinds/workloads/Pod';
import type { Evidence } from '../../model/Finding';
import { excerpt } from '../../model/util/wording';
import { fact, output } from '../rule/evidence';

export interface ContainerExit {
  container: PodContainer;
  termination: Termination;
}

export function lastExitOf(container: PodContainer): ContainerExit | undefined {
  const termination =
    container.status.state?.terminated ??
    container.status.lastState?.terminated;
  return termination && { container, termination };
}

/** The failure that ended a pod. A sidecar that was killed because the work had ended is not it. */
export function failedExitOf(pod: Pod): ContainerExit | undefined {
  const failures = containersOf(pod).flatMap(container => {
    const exit = lastExitOf(container);
    return exit?.termination.exitCode ? [exit] : [];
  });
  return (
    failures.find(({ container }) => container.role !== 'sidecar') ??
    failures[0]
  );
}

/** "exited with code 1: “no such table”" */
export function describeTermination({
  exitCode,
  reason,
  message,
}: Termination): string {
  const ending =
    reason === 'OOMKilled' ? 'ran out of memory and was killed' : 'exited';
  return `${ending}${exitCode === undefined ? '' : ` with code ${exitCode}`}${
    message?.trim() ? `: ${excerpt(message)}` : ''
  }`;
}

export function describeExit({
  container,
  termination,
}: ContainerExit): string {
  return `${namedContainer(container)} ${describeTermination(termination)}`;
}

export function exitFacts({ termination }: ContainerExit): Evidence[] {
  return [
    ...fact('Exit code', termination.exitCode),
    ...fact('Reason', termination.reason),
    ...output('Termination message', termination.message),
  ];
}
