import { isDeepStrictEqual } from 'node:util';
import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import {
  evaluate,
  type Finding,
  type PlanNote,
  refKey,
  refsToPoll,
  type Snapshot,
  type WaitStep,
} from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';
import type { OperationRun } from '../OperationRun';
import { isPastReturn } from '../protectiveSteps';
import { recheck } from '../recheck';
import { restoreRetention } from './restoreRetention';
import { failed, reasonsOf, type StepResult } from './StepResult';

const FIRST_CHECK_MS = 1000;
const SHORTEST_GAP_MS = 3000;
const LONGEST_GAP_MS = 60_000;
const MAX_NOTES = 20;

/** Checks the guards, and looks for what holds a wait up, beside the polling so as never to delay it. */
export class WaitGuard {
  /** Set where a guard tripped while there was still time to stop. */
  verdict?: StepResult;
  private readonly stopped = new AbortController();
  private readonly signal: AbortSignal;
  private dueAtMs = FIRST_CHECK_MS;

  constructor(
    private readonly run: OperationRun,
    private readonly step: WaitStep,
    private readonly index: number,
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
      const { connection } = await this.run.cluster();
      const { snapshot } = await readForPlan(connection, () => mandate, {
        needs: mandate.needs,
        signal: this.run.signal,
      });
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
    const { blockers, snapshot } = await recheck(run, this.index, this.signal);
    if (this.signal.aborted) return;
    if (blockers.length > 0 && !isPastReturn(run.operation)) {
      this.verdict = failed(reasonsOf(blockers));
      return;
    }

    const findings = this.findingsIn(snapshot);
    if (!progress.ending && !isDeepStrictEqual(findings, progress.findings)) {
      progress.findings = findings;
      await run.save();
    }
    for (const blocker of blockers) {
      await this.raise({
        ...blocker,
        message: `While waiting: ${blocker.message}`,
      });
      const restored = await restoreRetention(run, blocker);
      if (restored) await this.raise(restored);
    }
  }

  private async raise(alarm: PlanNote): Promise<void> {
    const { heading, progress } = this.run.operation;
    if (
      progress.alarms.length >= MAX_NOTES ||
      progress.alarms.some(({ message }) => message === alarm.message)
    )
      return;
    progress.alarms.push(alarm);
    this.run.services.logger.warn(`Operation ${heading.id}: ${alarm.message}`);
    await this.run.save();
  }

  private findingsIn(snapshot: Snapshot): Finding[] {
    const concerned = new Set(refsToPoll(this.step).map(refKey));
    const { conventions } = this.run.operation.mandate.request;
    return evaluate(snapshot, { now: new Date(), conventions })
      .findings.filter(({ chain, affects }) =>
        [...chain, ...affects].some(ref => concerned.has(refKey(ref))),
      )
      .slice(0, MAX_NOTES);
  }

  private log(error: unknown): void {
    this.run.services.logger.warn(
      `Could not check on operation ${
        this.run.operation.heading.id
      }: ${describeError(error)}`,
    );
  }
}
