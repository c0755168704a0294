import { timestamp } from '../../util/timestamp';
import type { VolumeDirectories } from './accessFile';
import { ContainerRun } from './ContainerRun';
import { isInit, settingOf } from './runScript';
import type { Container, Pod } from './types';

/** What a node remembers of one pod. */
export class PodRun {
  readonly startTime = timestamp();
  /** Set once everything is mounted. */
  volumes?: VolumeDirectories;
  isStopped = false;
  reportedStatus?: string;
  private readonly containers = new Map<string, ContainerRun>();

  constructor(public pod: Pod, private readonly podIP: string) {}

  container(name: string): ContainerRun {
    const run = this.containers.get(name) ?? new ContainerRun();
    this.containers.set(name, run);
    return run;
  }

  stop(): void {
    this.isStopped = true;
    this.containers.forEach(run => run.stop());
  }

  skipBackOff(): void {
    for (const run of this.containers.values()) run.retryAt = 0;
  }

  willRestart(container: Container, exitCode: number): boolean {
    const policy = container.restartPolicy ?? this.pod.spec.restartPolicy;
    if (this.isStopped || policy === 'Never') return false;
    const runsOnce =
      policy === 'OnFailure' ||
      (isInit(this.pod, container) && !container.restartPolicy);
    return exitCode !== 0 || !runsOnce;
  }

  /** Whether the containers after this init container may start. */
  hasInitialized(container: Container, now: number): boolean {
    const run = this.container(container.name);
    return container.restartPolicy === 'Always'
      ? run.starts > 0
      : run.exitCode(now) === 0;
  }

  /** When a container next ends or is tried again. */
  nextChangeAt(now: number): number {
    const times = [...this.containers.values()].flatMap(run => [
      run.endsAt(),
      run.retryAt,
    ]);
    return Math.min(...times.filter(time => time > now));
  }

  phase(now: number): 'Pending' | 'Running' | 'Succeeded' | 'Failed' {
    const { containers, initContainers = [] } = this.pod.spec;
    const finalExitCode = (container: Container) => {
      const exitCode = this.container(container.name).exitCode(now);
      return exitCode === undefined || this.willRestart(container, exitCode)
        ? undefined
        : exitCode;
    };
    const exitCodes = containers.map(finalExitCode);
    if (exitCodes.every(code => code === 0)) return 'Succeeded';
    if (
      this.isStopped ||
      !exitCodes.includes(undefined) ||
      initContainers.some(finalExitCode)
    )
      return 'Failed';
    return containers.every(({ name }) => this.container(name).starts > 0)
      ? 'Running'
      : 'Pending';
  }

  status(now: number) {
    const { containers, initContainers = [] } = this.pod.spec;
    const phase = this.phase(now);
    const statusOf = (container: Container) =>
      this.containerStatus(container, now);
    const names = (list: Container[]) =>
      `[${list.map(({ name }) => name).join(' ')}]`;
    const incomplete = initContainers.filter(
      container => !this.hasInitialized(container, now),
    );
    const unready = containers.filter(container => !statusOf(container).ready);
    const notReady = {
      Succeeded: { reason: 'PodCompleted' },
      Failed: { reason: 'PodFailed' },
    }[phase as string] ?? {
      reason: 'ContainersNotReady',
      message: `containers with unready status: ${names(unready)}`,
    };
    const own = [
      this.condition(
        'PodReadyToStartContainers',
        !!this.volumes && !this.isStopped,
      ),
      this.condition('Initialized', incomplete.length === 0, {
        reason: 'ContainersNotInitialized',
        message: `containers with incomplete status: ${names(incomplete)}`,
      }),
      this.condition('Ready', unready.length === 0, notReady),
      this.condition('ContainersReady', unready.length === 0, notReady),
    ];
    const others = this.pod.status?.conditions?.filter(
      ({ type }) => !own.some(mine => mine.type === type),
    );
    return {
      phase,
      startTime: this.startTime,
      hostIP: '127.0.0.1',
      podIP: this.volumes && this.podIP,
      conditions: [...own, ...(others ?? [])],
      initContainerStatuses: initContainers.map(statusOf),
      containerStatuses: containers.map(statusOf),
    };
  }

  private containerStatus(container: Container, now: number) {
    const { name, image } = container;
    const run = this.container(name);
    const isReady =
      isInit(this.pod, container) && !container.restartPolicy
        ? run.exitCode(now) === 0
        : run.isRunning(now) &&
          settingOf(this.pod, container, 'ready') !== 'false';
    return {
      name,
      image,
      imageID: '',
      ready: isReady,
      started: run.isRunning(now),
      restartCount: Math.max(run.starts - 1, 0),
      ...run.states(
        now,
        this.pod.spec.initContainers ? 'PodInitializing' : 'ContainerCreating',
      ),
    };
  }

  private condition(type: string, isTrue: boolean, whyNot: object = {}) {
    const status = isTrue ? 'True' : 'False';
    const unchanged = this.pod.status?.conditions?.find(
      old => old.type === type && old.status === status,
    );
    return {
      type,
      status,
      lastTransitionTime: unchanged?.lastTransitionTime ?? timestamp(),
      ...(isTrue ? {} : whyNot),
    };
  }
}
