import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import {
  type CreateStep,
  listRefs,
  type LooseEnd,
  type PatchStep,
  refKey,
  type StepPurpose,
  toRef,
  unfinishedFindings,
} from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';
import { noteMembers } from './run/noteMembers';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from './run/OperationRun';
import { persist } from './run/persist';
import { endStep, runStep } from './runStep';
import { done, failed, isRefusal, type StepResult } from './run/StepResult';
import { resolveDoubt } from './run/resolveDoubt';
import { isOldStillLeaving } from './steps/runCreate';
import {
  reservationsOf,
  reserve,
  reserverFor,
  resultOf,
} from './steps/runReserve';
import { undoPatch } from './steps/undoPatch';
import { purgeAttempt } from './teardown/purgeAttempt';

const PATIENCE_MS = 15 * 60_000;
/** For claims that are on their way out. It outlasts a pod's default grace period. */
const CLAIM_GRACE_MS = 45_000;
/** For a step of version 1, which declares none. */
const DEFAULT_GRACE_SECONDS = 300;
const DESTRUCTION_WATCH_MS = 10_000;
const POLL_MS = 200;
const SLOW_POLL_MS = 2000;

/** One operation's way back. It shares one deadline, so that a cluster which is down does not hold it up for each step. */
class WayBack {
  readonly looseEnds: LooseEnd[] = [];
  private readonly deadline = Date.now() + PATIENCE_MS;

  constructor(private readonly run: OperationRun) {}

  async take(): Promise<void> {
    const { run } = this;
    for (const step of run.steps) await this.resolve(step);
    for (const step of run.steps)
      if (step.undo === 'purge') await this.purge(step);
    await this.awaitFreedClaims();
    for (const step of run.steps)
      if (step.verb === 'create' && !('teardown' in step))
        await this.recreate(step);
    for (const step of reservationsOf(run)) await this.reserve(step);
    // Before the pauses are undone, after which what has gone may be created again.
    await this.attempt(() => this.noteMembers());
    for (const step of [...run.steps].reverse())
      if (step.verb === 'patch') await this.undo(step);
    this.noteWhatIsLeft();
  }

  /** Gives the task's result, or a failure once the cluster refuses or the time is up. */
  private async attempt<T>(task: () => Promise<T>): Promise<T | StepResult> {
    const { signal } = this.run;
    try {
      return await persist(task, {
        signal,
        goOn: error => !isRefusal(error) && Date.now() < this.deadline,
      });
    } catch (error) {
      signal.throwIfAborted();
      return failed(describeError(error));
    }
  }

  private async resolve(step: RunStep): Promise<void> {
    const { progress } = step;
    await this.attempt(async () =>
      resolveDoubt((await this.run.cluster()).client, step),
    );
    const wasCutShort =
      progress.state === 'skipped' || progress.state === 'running';
    if (wasCutShort && step.verb !== 'create' && progress.write === 'applied')
      Object.assign(
        progress,
        done('It was sent before the operation stopped.'),
      );
    else if (progress.state === 'pending' || progress.state === 'running')
      progress.state = 'skipped';
  }

  private async purge(step: RunStep): Promise<void> {
    if (step.progress.job)
      await this.attempt(() => purgeAttempt(this.run, step));
    if (step.progress.job)
      this.looseEnds.push({ kind: 'job-left', ref: toRef(step.progress.job) });
  }

  /** Whether the holder goes, through this operation or, for a component, through its parent. */
  private isDoomed(
    { onlyIfGone: holder, freedBy }: RunStep<PatchStep>,
    state: unknown,
  ): boolean {
    const { steps, plan, isPastReturn } = this.run;
    if (state === 'leaving')
      return isPastReturn || plan.component !== undefined;
    const takesHolder = ({ ref }: RunStep) =>
      freedBy?.some(({ uid }) => uid === ref.uid) ?? true;
    return (
      state === 'held' &&
      plan.removes.some(({ uid }) => uid === holder?.uid) &&
      steps.some(
        step => step.irreversible && mayBeApplied(step) && takesHolder(step),
      )
    );
  }

  private async awaitFreedClaims(): Promise<void> {
    const { run } = this;
    const until =
      Date.parse(run.operation.progress.endingSince ?? '') + CLAIM_GRACE_MS;
    const open = new Set(reservationsOf(run));
    while (open.size > 0 && Date.now() < until) {
      for (const step of open)
        if (
          !this.isDoomed(step, await reserve(run, step).catch(() => 'leaving'))
        )
          open.delete(step);
      if (open.size > 0) await run.pause(POLL_MS);
    }
  }

  private async reserve(step: RunStep<PatchStep>): Promise<void> {
    const reserved = await this.attempt(() =>
      reserve(this.run, step).catch(error =>
        error instanceof PreconditionFailed
          ? failed(error.message)
          : Promise.reject(error),
      ),
    );
    const result = resultOf(step, reserved);
    if (result.state === 'failed' || this.isDoomed(step, reserved))
      this.looseEnds.push({
        kind: 'not-reserved',
        ref: step.ref,
        detail: result.state === 'failed' ? result.detail : undefined,
      });
    await endStep(this.run, step, result);
  }

  /** Waits for the old object until the step's deadline or, once the operation is cancelled, for its grace. */
  private async awaitOldObject(step: RunStep<CreateStep>): Promise<boolean> {
    const { run } = this;
    const { timeoutSeconds = 0, graceSeconds = DEFAULT_GRACE_SECONDS } = step;
    const reserveFreed = reserverFor(run);
    const began = Date.now();
    let until =
      Date.parse(run.operation.progress.endingSince ?? '') +
      timeoutSeconds * 1000;
    while (await isOldStillLeaving(run, step).catch(() => true)) {
      if (run.operation.cancelledBy)
        until = Math.min(until, Date.now() + graceSeconds * 1000);
      if (!(Date.now() < until)) return false;
      await run.report(
        step,
        `It is created again once the old ${listRefs([
          step.ref,
        ])} has gone. Cancelling gives that up.`,
      );
      await reserveFreed().catch(() => {});
      await run.pause(
        Date.now() - began < CLAIM_GRACE_MS ? POLL_MS : SLOW_POLL_MS,
      );
    }
    return true;
  }

  private async recreate(step: RunStep<CreateStep>): Promise<void> {
    const { run } = this;
    const { ref, progress } = step;
    const wasDeleted = run.steps.some(
      one =>
        one.undo === 'recreate' &&
        refKey(one.ref) === refKey(ref) &&
        mayBeApplied(one),
    );
    if (!wasDeleted || progress.state === 'done') return;
    if (progress.state !== 'failed') {
      Object.assign(progress, {
        state: 'running',
        startedAt: progress.startedAt ?? new Date().toISOString(),
      });
      const hasGone = await this.awaitOldObject(step);
      await reserverFor(run)().catch(() => {});
      const result = hasGone ? await runStep(run, step) : 'cancelled';
      await endStep(
        run,
        step,
        result === 'cancelled'
          ? failed(`The old ${listRefs([ref])} has not gone.`)
          : result,
      );
    }
    if (progress.state === 'failed')
      this.looseEnds.push({
        kind: 'not-recreated',
        ref,
        detail: progress.detail,
      });
  }

  private async noteMembers(): Promise<void> {
    const { client } = await this.run.cluster();
    const refs = (this.run.operation.progress.members ?? []).map(
      ({ ref }) => ref,
    );
    await noteMembers(this.run, refs, await client.getSlim(refs));
  }

  private async undo(step: RunStep<PatchStep>): Promise<void> {
    const { run } = this;
    const { ref, undo, purpose, progress } = step;
    if (
      undo === 'none' ||
      !mayBeApplied(step) ||
      progress.overwritten?.length === 0
    )
      return;
    const staysPaused =
      undo === 'resume' && run.isPastReturn && !run.operation.cancelledBy;
    const restored =
      !progress.restored &&
      (await this.attempt(() =>
        undoPatch(run, step, { onlyLook: staysPaused }),
      ));
    if (restored) {
      const { state, detail } = restored;
      progress.restored =
        state === 'restored' || state === 'left'
          ? { state, detail }
          : { state: 'failed', detail: `It could not be undone. ${detail}` };
      await run.save();
    }
    if (step.irreversible && progress.restored)
      await this.watchDestruction(step);
    if (progress.restored && progress.restored.state !== 'failed') return;
    const kinds: Partial<Record<StepPurpose, LooseEnd['kind']>> = {
      pause: 'paused',
      unreserve: 'not-reserved',
    };
    const fields = (progress.overwritten ?? []).map(
      ({ path, original }) =>
        `${path}: ${JSON.stringify(original) ?? 'not set'}`,
    );
    this.looseEnds.push({
      kind: kinds[purpose] ?? 'not-restored',
      ref,
      detail: fields.join(', ') || undefined,
    });
  }

  /** A provisioner that has already begun goes on, whatever the policy now says. */
  private async watchDestruction({ ref, progress }: RunStep): Promise<void> {
    const { run } = this;
    const { client } = await run.cluster();
    for (
      const until = Date.now() + DESTRUCTION_WATCH_MS;
      Date.now() < until;
      await run.pause(POLL_MS)
    ) {
      if (await client.get(ref).then(Boolean, () => true)) continue;
      progress.restored = { state: 'left', detail: 'It was too late to undo.' };
      return;
    }
    if (progress.restored?.state === 'restored')
      this.looseEnds.push({ kind: 'maybe-destroyed', ref });
    else
      progress.restored = {
        state: 'failed',
        detail: progress.restored?.detail ?? '',
      };
  }

  private noteWhatIsLeft(): void {
    const { isPastReturn, operation } = this.run;
    if (!isPastReturn || this.looseEnds.some(({ kind }) => kind === 'paused'))
      return;
    for (const { ref, state } of operation.progress.members ?? [])
      if (state !== 'gone') this.looseEnds.push({ kind: 'half-removed', ref });
  }
}

/**
 * After a failure or a cancellation alike: purges the teardown's Job, reserves the volumes that were freed, creates
 * again what only we have a copy of, and undoes patches, last first. It can be resumed. Gives what it had to leave.
 */
export async function takeWayBack(run: OperationRun): Promise<LooseEnd[]> {
  const wayBack = new WayBack(run);
  await wayBack.take();
  run.operation.progress.unfinished = unfinishedFindings(
    run.plan,
    wayBack.looseEnds,
  );
  await run.save();
  return wayBack.looseEnds;
}
