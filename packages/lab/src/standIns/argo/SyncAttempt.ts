import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import { deepMerge } from '../../util/deepMerge';
import { messageOf } from '../../util/messageOf';
import { hasFinalizer, removeFinalizer } from '../runtime/finalizers';
import { hasOtherFinalizers } from './compare';
import {
  fieldManager,
  idOf,
  isApprovedSince,
  resourceKey,
  syncOption,
} from './conventions';
import { healthOf } from './healthOf';
import { hasDeletePolicy, hookFinalizer } from './hooks';
import type { SyncTask } from './syncTasks';
import type { OperationState, Pass, ResourceResult } from './types';

export type Progress = Pick<OperationState, 'phase' | 'message'>;
type Outcome = Pick<ResourceResult, 'status' | 'hookPhase' | 'message'>;

const foreground = { propagationPolicy: 'Foreground' } as const;

/** One attempt at a sync, phase by phase and wave by wave. All that it remembers between passes is in `results`. */
export class SyncAttempt {
  private readonly client;

  constructor(
    private readonly pass: Pass,
    private readonly tasks: SyncTask[],
    private readonly results: ResourceResult[],
    private readonly startedAt: string,
  ) {
    this.client = pass.destination.client;
  }

  async advance(): Promise<Progress> {
    const ordinary = this.tasks.filter(task => task.phase !== 'SyncFail');
    const hasSteps = ordinary.some(task => !isSameStep(task, ordinary[0]));
    this.tasks.forEach(task => this.observe(task));
    const running = this.tasks.find(
      task =>
        (hasSteps || task.isHook) &&
        this.resultOf(task)?.hookPhase === 'Running',
    );
    if (running) return waitingFor(running);
    const leaving = this.tasks.find(
      task => this.resultOf(task)?.status === 'Pruned',
    );
    if (leaving) return waitingFor(leaving, 'deletion of');
    await this.releaseHooks();

    const hasFailed = this.results.some(one => one.hookPhase === 'Failed');
    const pending = this.tasks.filter(
      task => !this.resultOf(task) && (task.phase === 'SyncFail') === hasFailed,
    );
    if (pending.length === 0) return this.finish(hasFailed);
    const step = pending.filter(task => isSameStep(task, pending[0]));
    const obstacle = await this.prepare(step);
    if (obstacle) return obstacle;
    for (const task of step) await this.run(task);
    const isLast = step.length === pending.length && !step.some(t => t.isHook);
    return isLast && this.results.every(one => one.hookPhase !== 'Failed')
      ? this.finish(false)
      : waitingFor(step.find(task => task.isHook) ?? step[0]);
  }

  async terminate(): Promise<Progress> {
    await this.releaseHooks();
    for (const task of this.tasks) {
      if (task.isHook && this.resultOf(task)?.hookPhase === 'Running')
        await this.client.delete(refOf(task.object), foreground);
    }
    return { phase: 'Failed', message: 'Operation terminated' };
  }

  private resultOf({ object, phase }: SyncTask): ResourceResult | undefined {
    const key = resourceKey(idOf(object));
    return this.results.find(
      one => one.syncPhase === phase && resourceKey(one) === key,
    );
  }

  private observe(task: SyncTask): void {
    const result = this.resultOf(task);
    if (result?.hookPhase !== 'Running') return;
    const health = healthOf(task.live);
    if (health === 'Healthy') result.hookPhase = 'Succeeded';
    else if (health === 'Degraded' || health === 'Missing')
      result.hookPhase = 'Failed';
  }

  private async releaseHooks(): Promise<void> {
    for (const { live } of this.tasks) {
      if (live && hasFinalizer(live, hookFinalizer))
        await removeFinalizer(this.client, live, hookFinalizer);
    }
  }

  /** Says what the step must wait for first, if anything. */
  private async prepare(step: SyncTask[]): Promise<Progress | undefined> {
    const { app } = this.pass;
    const unconfirmed = step.find(
      ({ desired, live }) =>
        !desired && syncOption(app, live, 'Prune') === 'confirm',
    );
    if (unconfirmed && !isApprovedSince(app, this.startedAt))
      return waitingFor(unconfirmed, 'pruning confirmation of');
    const replaced = step.filter(
      ({ isHook, live, object }) =>
        isHook && live && hasDeletePolicy(object, 'BeforeHookCreation'),
    );
    for (const { object } of replaced)
      await this.client.delete(refOf(object), foreground);
    if (replaced.length > 0) return waitingFor(replaced[0], 'deletion of hook');

    const { namespace: name } = app.spec.destination;
    if (name && syncOption(app, undefined, 'CreateNamespace') === 'true') {
      const namespace = { ...kinds.namespace, metadata: { name } };
      await this.client.apply(namespace, fieldManager);
    }
    return undefined;
  }

  private async run(task: SyncTask): Promise<void> {
    const outcome = await this.write(task).catch(
      (error): Outcome => ({
        status: 'SyncFailed',
        hookPhase: 'Failed',
        message: messageOf(error),
      }),
    );
    this.results.push({
      ...idOf(task.object),
      // The CRD requires both, even where they are empty.
      group: idOf(task.object).group ?? '',
      namespace: task.object.metadata.namespace ?? '',
      ...outcome,
      syncPhase: task.phase,
      hookType: task.isHook ? task.phase : undefined,
    });
  }

  private async write({ desired, object, isHook }: SyncTask): Promise<Outcome> {
    const { app } = this.pass;
    if (desired) {
      const held = { metadata: { finalizers: [hookFinalizer] } };
      const live = await this.client.apply(
        isHook ? deepMerge(desired, held) : desired,
        fieldManager,
      );
      if (!isHook && hasOtherFinalizers(desired, live)) {
        const { finalizers } = desired.metadata;
        await this.client.patch(refOf(live), { metadata: { finalizers } });
      }
      const message = `${object.kind.toLowerCase()}/${
        object.metadata.name
      } serverside-applied`;
      return { status: 'Synced', hookPhase: 'Running', message };
    }
    const skipped = (why: string): Outcome => ({
      status: 'PruneSkipped',
      hookPhase: 'Succeeded',
      message: `ignored (${why})`,
    });
    if (!app.operation?.sync?.prune) return skipped('requires pruning');
    if (syncOption(app, object, 'Prune') === 'false')
      return skipped('no prune');
    if (!object.metadata.deletionTimestamp)
      await this.client.delete(refOf(object), foreground);
    return { status: 'Pruned', hookPhase: 'Succeeded', message: 'pruned' };
  }

  private async finish(hasFailed: boolean): Promise<Progress> {
    const policy = hasFailed ? 'HookFailed' : 'HookSucceeded';
    for (const { isHook, object } of this.tasks) {
      if (isHook && hasDeletePolicy(object, policy))
        await this.client.delete(refOf(object), foreground);
    }
    if (!hasFailed)
      return {
        phase: 'Succeeded',
        message: 'successfully synced (all tasks run)',
      };
    const refusals = this.results
      .filter(({ status }) => status === 'SyncFailed')
      .map(({ message }) => message);
    return {
      phase: 'Failed',
      message:
        refusals.length > 0
          ? `one or more objects failed to apply, reason: ${refusals.join(',')}`
          : 'one or more synchronization tasks completed unsuccessfully',
    };
  }
}

function isSameStep(a: SyncTask, b: SyncTask): boolean {
  return a.phase === b.phase && a.wave === b.wave;
}

function waitingFor(
  { object, isHook }: SyncTask,
  what = isHook ? 'completion of hook' : 'healthy state of',
): Progress {
  const { group = '', kind, name } = idOf(object);
  return {
    phase: 'Running',
    message: `waiting for ${what} ${group}/${kind}/${name}`,
  };
}
