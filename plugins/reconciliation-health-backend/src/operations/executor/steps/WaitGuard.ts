import { isDeepStrictEqual } from 'node:util';
import type { Finding, Ref, Snapshot } from 'reconciliation-health-engine';
import type { WaitCondition } from 'reconciliation-health-engine';
import { recheckPlan } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { findingsAbout } from '../run/findingsAbout';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { raiseAlarm } from '../run/raiseAlarm';
import { raiseLapses, recheck } from '../run/recheck';
import { reasonsOf } from '../run/StepResult';
import { freezeHolding } from './holdWhileFrozen';
import { mayCheckQuickly } from './mayCheckQuickly';
import { removeSpentHooks } from './removeSpentHooks';

const FIRST_CHECK_MS = 1000;
const SHORTEST_GAP_MS = 3000;
const LONGEST_GAP_MS = 15_000;

const MENDING: readonly WaitCondition['type'][] = [
  'switched-off',
  'rolled-out',
  'pod-replaced',
  'observed',
  'reconciled',
  'refreshed',
  'synced',
];

/** Rechecks the plan, and looks for what holds a wait up, beside the polling so as never to delay it. */
export class WaitGuard {
  /** Set where the guard tripped while there was still time to stop. */
  objection?: string;
  repairedAt = 0;
  private readonly stopped = new AbortController();
  private readonly signal: AbortSignal;
  private dueAtMs = FIRST_CHECK_MS;

  constructor(
    private readonly run: OperationRun,
    private readonly step: RunStep,
    private readonly concerned: readonly Ref[],
  ) {
    this.signal = AbortSignal.any([run.signal, this.stopped.signal]);
  }

  checkIfDue(waitedMs: number): void {
    if (waitedMs < this.dueAtMs) return;
    this.dueAtMs = Infinity;
    const began = Date.now();
    this.check()
      .catch(error => this.signal.aborted || this.log(error))
      .finally(() => {
        const gap = Math.min(
          Math.max(waitedMs / 5, SHORTEST_GAP_MS),
          LONGEST_GAP_MS,
        );
        this.dueAtMs = waitedMs + (Date.now() - began) + gap;
      });
  }

  /** Attaches the findings as of now. The failure stands without them. */
  async explainFailure(): Promise<void> {
    this.stop();
    const { mandate, progress } = this.run.operation;
    try {
      const { snapshot } = await this.run.readAfresh(read =>
        recheckPlan(
          read,
          mandate.request,
          { plan: this.run.plan, nextStep: this.step.index },
          new Date(),
        ),
      );
      progress.findings = this.findingsIn(snapshot);
    } catch (error) {
      this.run.signal.throwIfAborted();
      this.log(error);
    }
  }

  stop(): void {
    this.stopped.abort();
  }

  private async check(): Promise<void> {
    const { run } = this;
    const { progress } = run.operation;
    const {
      blockers,
      lapses,
      isTooLateToStop,
      snapshot,
      hasRepaired,
      spentHooks = [],
    } = await recheck(run, this.step, {
      signal: this.signal,
      isQuick: mayCheckQuickly(this.step, run),
    });
    if (hasRepaired) this.repairedAt = Date.now();
    await raiseLapses(run, lapses);
    if (this.signal.aborted) return;
    if (blockers.length > 0 && !isTooLateToStop) {
      this.objection = reasonsOf(blockers);
      return;
    }

    if (!freezeHolding(run)) await removeSpentHooks(run, spentHooks);
    const findings = this.isMending ? [] : this.findingsIn(snapshot);
    // Between the attempts of a teardown there is no Job, and the last one's cause still stands.
    const isKept = findings.length === 0 && this.step.progress.attempts;
    if (!isKept && !isDeepStrictEqual(findings, progress.findings)) {
      progress.findings = findings;
      await run.save();
    }
    for (const blocker of blockers)
      await raiseAlarm(run, {
        ...blocker,
        message: `While waiting: ${blocker.message}`,
      });
  }

  /** Until such a wait has failed, the findings about its object are those that the operation is there to end. */
  private get isMending(): boolean {
    return this.step.verb === 'wait' && MENDING.includes(this.step.until.type);
  }

  private findingsIn(snapshot: Snapshot): Finding[] {
    return findingsAbout(this.run.operation, snapshot, this.concerned);
  }

  private log(error: unknown): void {
    this.run.services.logger.warn(
      `Could not check on operation ${
        this.run.operation.heading.id
      }: ${describeError(error)}`,
    );
  }
}
