import { ignoreStatus } from '../../kube/KubeError';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import type { Requeue } from '../runtime/runController';
import { keyOf } from '../runtime/Informer';
import { recordWarning } from '../runtime/recordWarning';
import type { StandInContext } from '../runtime/StandInContext';
import type { VolumeDirectories } from './accessFile';
import {
  findConfigError,
  findMountError,
  secretVariablesOf,
} from './checkReferences';
import { PodRun } from './PodRun';
import { missingImageMarker, scriptAnnotation } from './podScript';
import { runScript, settingOf } from './runScript';
import type { Container, Node, Pod } from './types';

const longestBackOffSeconds = 300;

export function isFinished(phase?: string): boolean {
  return phase === 'Succeeded' || phase === 'Failed';
}

/** Plays the kubelet of every node. */
export class Kubelet {
  /** By namespace and name. */
  readonly runs = new Map<string, PodRun>();
  private readonly attempts = new Map<string, number>();
  private podCount = 0;

  constructor(private readonly context: StandInContext) {}

  async sync(pod: Pod): Promise<Requeue> {
    const { client } = this.context;
    const node = await client.get<Node>({
      ...kinds.node,
      name: pod.spec.nodeName ?? '',
    });
    if (
      !node?.status?.conditions?.some(
        ({ type, status }) => type === 'Ready' && status === 'True',
      )
    )
      return undefined;

    const { deletionTimestamp, annotations, uid } = pod.metadata;
    if (
      deletionTimestamp &&
      annotations?.[scriptAnnotation('never-terminate')] === 'true'
    )
      return undefined;
    const run = this.runOf(pod);
    const began = Date.now();
    if (!isFinished(pod.status?.phase)) {
      if (!deletionTimestamp) await this.advance(run, node);
      if (deletionTimestamp || isFinished(run.phase(Date.now()))) run.stop();
      await this.report(run, Date.now());
    }
    if (deletionTimestamp)
      await client.delete(refOf(pod), {
        gracePeriodSeconds: 0,
        preconditions: { uid },
      });
    // Counted from the start of this pass, so that a moment that fell within it is not missed.
    const next = run.nextChangeAt(began);
    return run.isStopped || next === Infinity
      ? undefined
      : Math.max(next - Date.now(), 1);
  }

  private runOf(pod: Pod): PodRun {
    const key = keyOf(pod.metadata);
    let run = this.runs.get(key);
    if (!run || run.pod.metadata.uid !== pod.metadata.uid) {
      const index = this.podCount++;
      run = new PodRun(
        pod,
        `10.244.${Math.floor(index / 250) % 250}.${(index % 250) + 2}`,
      );
      this.runs.set(key, run);
    }
    run.pod = pod;
    return run;
  }

  private async report(run: PodRun, now: number): Promise<void> {
    const status = run.status(now);
    if (JSON.stringify(status) === run.reportedStatus) return;
    const metadata = { resourceVersion: run.pod.metadata.resourceVersion };
    await this.context.client
      .patch(refOf(run.pod), { metadata, status }, 'status')
      .catch(ignoreStatus(404));
    run.reportedStatus = JSON.stringify(status);
  }

  private async advance(run: PodRun, node: Node): Promise<void> {
    run.volumes ??= await this.mount(run.pod);
    if (!run.volumes) return;
    for (const container of run.pod.spec.initContainers ?? []) {
      await this.advanceContainer(run, container, node);
      if (!run.hasInitialized(container, Date.now())) return;
    }
    for (const container of run.pod.spec.containers)
      await this.advanceContainer(run, container, node);
  }

  private async mount(pod: Pod): Promise<VolumeDirectories | undefined> {
    const { client, paths } = this.context;
    const error = await findMountError(client, pod);
    if (error) {
      await this.warn(pod, 'FailedMount', error);
      return undefined;
    }
    const directories: VolumeDirectories = new Map();
    for (const volume of pod.spec.volumes ?? []) {
      const name = volume.ephemeral
        ? `${pod.metadata.name}-${volume.name}`
        : volume.persistentVolumeClaim?.claimName;
      if (!name) continue;
      const ref = { ...kinds.claim, namespace: pod.metadata.namespace, name };
      const claim = await client.get<KubeObject<{ volumeName?: string }>>(ref);
      if (!claim?.spec?.volumeName)
        throw new Error(`claim ${name} is not bound`);
      directories.set(volume.name, paths.volume(claim.spec.volumeName));
    }
    return directories;
  }

  private async advanceContainer(
    run: PodRun,
    container: Container,
    node: Node,
  ): Promise<void> {
    const { pod, volumes = new Map() } = run;
    const state = run.container(container.name);
    const mayStart = () => {
      const exitCode = state.exitCode(Date.now());
      return exitCode === undefined
        ? state.starts === 0
        : run.willRestart(container, exitCode);
    };

    const isDue =
      state.starts === 0 || (state.waiting && Date.now() >= state.retryAt);
    if (isDue && mayStart() && (await this.prepare(run, container))) {
      const secrets = settingOf(pod, container, 'locked-by')
        ? await secretVariablesOf(this.context.client, pod, container)
        : {};
      state.start(
        runScript({
          pod,
          container,
          node,
          volumes,
          attempt: this.countAttempt(pod, container),
          secrets,
        }),
      );
    }
    if (state.starts > 0 && !state.waiting && mayStart()) {
      const seconds = Math.min(2 ** (state.starts - 1), longestBackOffSeconds);
      const { name, namespace, uid } = pod.metadata;
      const podName = `${name}_${namespace}(${uid})`;
      state.retryAt = Date.now() + seconds * 1000;
      state.waiting = {
        reason: 'CrashLoopBackOff',
        message: `back-off ${seconds}s restarting failed container=${container.name} pod=${podName}`,
      };
      await this.warn(
        pod,
        'BackOff',
        `Back-off restarting failed container ${container.name} in pod ${podName}`,
      );
    }
  }

  /** Pulls the image and resolves the environment, and says whether both worked. */
  private async prepare(run: PodRun, container: Container): Promise<boolean> {
    const { pod } = run;
    const { image, name } = container;
    const state = run.container(name);
    if (
      image.includes(missingImageMarker) ||
      image === pod.metadata.annotations?.[scriptAnnotation('missing-image')]
    ) {
      const cause = `failed to pull and unpack image "${image}": failed to resolve reference "${image}": ${image}: not found`;
      if (!state.waiting?.reason.includes('ImagePull')) {
        state.waiting = { reason: 'ErrImagePull', message: cause };
        await this.warn(
          pod,
          'Failed',
          `Failed to pull image "${image}": ${cause}`,
        );
        state.retryAt = Date.now() + 1000;
      } else if (Date.now() >= state.retryAt) {
        state.waiting = {
          reason: 'ImagePullBackOff',
          message: `Back-off pulling image "${image}": ErrImagePull: ${cause}`,
        };
      }
      return false;
    }
    const error = await findConfigError(this.context.client, pod, container);
    if (error && state.waiting?.message !== error) {
      state.waiting = { reason: 'CreateContainerConfigError', message: error };
      await this.warn(pod, 'Failed', `Error: ${error}`);
    }
    return !error;
  }

  /** Counts by the owner's name, so that the count carries over to a Job's next pod, and to a Job created again. */
  private countAttempt({ metadata }: Pod, container: Container): number {
    const key = [
      metadata.namespace,
      (metadata.ownerReferences?.[0] ?? metadata).name,
      container.name,
    ].join('/');
    const attempt = (this.attempts.get(key) ?? 0) + 1;
    this.attempts.set(key, attempt);
    return attempt;
  }

  private warn(pod: Pod, reason: string, message: string): Promise<void> {
    return recordWarning(this.context.client, pod, {
      component: 'kubelet',
      reason,
      message,
    });
  }
}
