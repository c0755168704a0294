import { Knex } from 'knex';
import pLimit from 'p-limit';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AuditorService,
  AuthService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  type DeclaredStep,
  declareSteps,
  type Plan,
  type PlanStep,
  type Ref,
  refKey,
  type Snapshot,
  type Verdict,
} from 'reconciliation-health-engine';
import type { ChangeSignal } from '../../../clusters/ChangeSignal';
import { DataKey, KeptSecretStore } from '../../../database/KeptSecretStore';
import {
  type Lease,
  LeaseLostError,
  type LeaseStore,
} from '../../../database/LeaseStore';
import type { Meters } from '../../../metrics/Meters';
import { Outbox } from '../../../notifications/Outbox';
import { describeError } from '../../../util/describeError';
import { readClusters, type ReadServices } from '../../planning/readClusters';
import { dependentMessages } from '../../reading/dependentMessages';
import {
  operationEvents,
  operationMessages,
} from '../../reading/operationMessages';
import { OperationStore } from '../../store/OperationStore';
import type {
  Ending,
  OperationHead,
  StepProgress,
  StoredOperation,
} from '../../store/StoredOperation';
import { Sweep, sweepOf } from '../../store/Sweep';
import { RoutingClient } from './RoutingClient';
import { isFinal, isUnanswered } from './StepResult';

/** How long an API server works on a request, by default. */
const SERVER_TIMEOUT_MS = 60_000;
const latestLanding = () =>
  new Date(Date.now() + SERVER_TIMEOUT_MS).toISOString();

export interface RunServices extends ReadServices {
  auditor: AuditorService;
  auth: AuthService;
  catalog: CatalogService;
  changes: Pick<ChangeSignal, 'publish'>;
  logger: LoggerService;
  meters: Meters;
}

export class CancelledError extends Error {}

export type RunStep<T extends PlanStep = PlanStep> = T &
  DeclaredStep & { index: number; progress: StepProgress };

export function mayBeApplied({ progress: { write } }: RunStep): boolean {
  return write === 'applied' || write === 'in-doubt';
}

/** One replica's hold on one operation. All progress is saved through it, under the lease. */
export class OperationRun {
  private readonly ended = new AbortController();
  private readonly cancelled = new AbortController();
  private readonly inTurn = pLimit(1);
  /** Each step as it was declared, with its progress. */
  readonly steps: readonly RunStep[];
  /** Fires when this replica has to let go. The operation is then resumed from what was saved. */
  readonly signal = this.ended.signal;
  readonly client: RoutingClient;

  /** Without one, the next read takes in every kind. */
  sweep?: Sweep;

  constructor(
    readonly operation: StoredOperation,
    readonly services: RunServices,
    private readonly leases: LeaseStore,
    readonly lease: Lease,
  ) {
    this.steps = declareSteps(operation.mandate.plan).map((step, index) => ({
      ...step,
      index,
      progress: operation.progress.steps[index],
    }));
    this.client = new RoutingClient({
      open: async (cluster = operation.heading.cluster) => {
        this.signal.throwIfAborted();
        return services.actionClusters.get(cluster);
      },
      writable: operation.heading.otherClusters ?? [],
    });
    this.sweep = operation.mandate.sweep;
    this.noteCancelledBy(operation.cancelledBy);
  }

  /** The confirmed plan, with the data that has been retained since. */
  get plan(): Plan {
    const {
      mandate: { plan },
      progress,
    } = this.operation;
    return { ...plan, volumes: [...plan.volumes, ...(progress.volumes ?? [])] };
  }

  /** Whether a write that cannot be taken back has, or may have, reached the cluster. */
  get isPastReturn(): boolean {
    return this.steps.some(step => step.irreversible && mayBeApplied(step));
  }

  /** Fires when a step has to stop. The way back cannot be cancelled. */
  get interruption(): AbortSignal {
    return this.operation.progress.ending
      ? this.signal
      : AbortSignal.any([this.signal, this.cancelled.signal]);
  }

  get copyKey() {
    return {
      secret: this.services.settings.actions.encryptionKey,
      operationId: this.operation.heading.id,
    };
  }

  /**
   * Reads what the confirmed plan rested on, and whatever else `decide` asks for. A quick read leaves out the custom kinds
   * of which the last sweep saw no object, since each costs a request.
   */
  async readAfresh<T extends Pick<Verdict, 'needs'>>(
    decide: (snapshot: Snapshot) => T,
    { signal = this.signal, isQuick = false } = {},
  ): Promise<{ result: T; snapshot: Snapshot }> {
    this.signal.throwIfAborted();
    const { heading, mandate } = this.operation;
    // The plan also asked clusters that it then had nothing to do with.
    const needs = mandate.needs.filter(
      ({ cluster, isOnce }) =>
        !isOnce && (!cluster || heading.otherClusters?.includes(cluster)),
    );
    const customKinds = isQuick ? this.sweep?.customKinds : undefined;
    const read = await readClusters(
      this.services,
      { cluster: heading.cluster, entityClusters: mandate.entityClusters },
      decide,
      { needs, signal, customKinds },
    );
    if (!customKinds) this.sweep = sweepOf(read.snapshot);
    return read;
  }

  letGo(): void {
    this.ended.abort();
  }

  noteCancelledBy(name: string | undefined): void {
    if (!name) return;
    this.operation.cancelledBy = name;
    this.cancelled.abort(new CancelledError());
  }

  /** Ends early if the operation is cancelled. */
  async pause(millis: number): Promise<void> {
    await sleep(millis, undefined, { signal: this.interruption }).catch(
      () => {},
    );
    this.signal.throwIfAborted();
  }

  /** Says what a step is waiting for. */
  async report({ progress }: RunStep, detail: string): Promise<void> {
    if (progress.detail === detail) return;
    progress.detail = detail;
    await this.save();
  }

  /** Sends a step's write and records how it went. Saving first proves the lease, and brings word of a cancellation. */
  async send<T>({ progress }: RunStep, write: () => Promise<T>): Promise<T> {
    const { write: before, mayLandUntil } = progress;
    this.interruption.throwIfAborted();
    progress.write = 'in-doubt';
    progress.mayLandUntil = latestLanding();
    await this.save();
    // The new time was saved in case of a crash. An earlier attempt's still holds.
    progress.mayLandUntil = mayLandUntil;
    if (this.interruption.aborted) progress.write = before;
    this.interruption.throwIfAborted();
    try {
      const answer = await write();
      progress.write = 'applied';
      return answer;
    } catch (error) {
      if (isFinal(error)) progress.write = 'refused';
      if (isUnanswered(error)) progress.mayLandUntil = latestLanding();
      throw error;
    }
  }

  /** For a patch that is sent again, outside its step, because something undid it. */
  async noteUnansweredRepair(ref: Ref): Promise<void> {
    for (const { ref: patched, progress } of this.steps)
      if (
        refKey(patched) === refKey(ref) &&
        progress.overwritten &&
        progress.write === 'applied'
      )
        progress.mayLandUntil = latestLanding();
    await this.save();
  }

  async save(): Promise<void> {
    const { operation } = this;
    this.noteCancelledBy(
      await this.write(store =>
        store.saveProgress({
          ...operation,
          notCancellable: this.whyNotCancellable(),
        }),
      ),
    );
  }

  async conclude(ending: Ending): Promise<void> {
    const conclusion = { ...ending, endedAt: new Date().toISOString() };
    await this.write(
      store => store.conclude(this.operation.heading.id, conclusion),
      conclusion,
    );
    this.services.meters.noteOperation(this.operation.heading.action, ending);
    this.letGo();
  }

  /** Under the lease, as all of its progress is. */
  changeKeptSecrets(
    change: (store: KeptSecretStore) => Promise<void>,
  ): Promise<void> {
    return this.write((_, tx) => change(new KeptSecretStore(tx)));
  }

  /** What the copies of Secrets are kept under. */
  keyOfData({
    cluster = this.operation.heading.cluster,
    uid = '',
  }: Ref): DataKey {
    return { cluster, uid };
  }

  private whyNotCancellable(): string | undefined {
    const ahead = this.steps.filter(
      ({ progress: { state } }) => state === 'pending' || state === 'running',
    );
    const copied = ahead.find(
      ({ purpose, progress }) => purpose === 'recreate' && progress.write,
    );
    if (copied)
      return `\`${copied.ref.name}\` has to be created again first, because the operation holds its only copy.`;
    return this.isPastReturn && !this.operation.progress.ending
      ? ahead
          .map(step => step.verb === 'wait' && step.notCancellable)
          .find(reason => typeof reason === 'string')
      : undefined;
  }

  /** Also queues what the initiator and the modules have to hear of the new state. */
  private write<T>(
    change: (store: OperationStore, tx: Knex) => Promise<T>,
    ending?: OperationHead['conclusion'],
  ): Promise<T> {
    return this.inTurn(async () => {
      this.signal.throwIfAborted();
      try {
        const { notifications } = this.services.settings;
        const messages = operationMessages(
          this.operation,
          notifications,
          ending,
        );
        const events = operationEvents(this.operation, notifications, ending);
        const result = await this.leases.fenced(this.lease, async tx => {
          await new Outbox(tx).add('notifications', messages, Date.now());
          await new Outbox(tx).add(
            'notifications',
            dependentMessages(this.operation, notifications, ending),
            Date.now(),
          );
          await new Outbox(tx).add('events', events, Date.now());
          return change(new OperationStore(tx), tx);
        });
        this.services.changes.publish();
        return result;
      } catch (error) {
        // What is in memory is now ahead of the database, so nothing more may be done on the strength of it.
        this.letGo();
        // Knex puts the statement, values included, in front of the cause.
        const cause =
          error instanceof LeaseLostError
            ? error
            : (error as { code?: string }).code ?? 'the database failed';
        this.services.logger.warn(
          `Could not save operation ${
            this.operation.heading.id
          }: ${describeError(cause)}`,
        );
        throw error;
      }
    });
  }
}
