import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AuditorService,
  AuthService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Knex } from 'knex';
import pLimit from 'p-limit';
import type {
  ActionCluster,
  ActionClusters,
} from '../../clusters/ActionClusters';
import type { Settings } from '../../config/Settings';
import {
  type Lease,
  LeaseLostError,
  type LeaseStore,
} from '../../database/LeaseStore';
import { OperationStore } from '../store/OperationStore';
import { Outbox } from '../../notifications/Outbox';
import type { Meters } from '../../metrics/Meters';
import { operationMessages } from '../reading/operationMessages';
import type { ChangeSignal } from '../../clusters/ChangeSignal';
import { describeError } from '../../util/describeError';
import { isProtective, whyNotCancellable } from './protectiveSteps';
import type { Ending, StoredOperation } from '../store/StoredOperation';

export interface RunServices {
  actionClusters: ActionClusters;
  auditor: AuditorService;
  auth: AuthService;
  catalog: CatalogService;
  changes: Pick<ChangeSignal, 'publish'>;
  db: Knex;
  logger: LoggerService;
  meters: Meters;
  settings: Settings;
}

export class CancelledError extends Error {}

/** One replica's hold on one operation. All progress is saved through it, under the lease. */
export class OperationRun {
  private readonly ended = new AbortController();
  private readonly cancelled = new AbortController();
  private readonly inTurn = pLimit(1);
  /** Fires when this replica has to let go. The operation is then resumed from what was saved. */
  readonly signal = this.ended.signal;

  constructor(
    readonly operation: StoredOperation,
    readonly services: RunServices,
    private readonly leases: LeaseStore,
    readonly lease: Lease,
  ) {}

  get copyKey() {
    return {
      secret: this.services.settings.actions.encryptionKey,
      operationId: this.operation.heading.id,
    };
  }

  async cluster(): Promise<ActionCluster> {
    this.signal.throwIfAborted();
    return this.services.actionClusters.get(this.operation.heading.cluster);
  }

  letGo(): void {
    this.ended.abort();
  }

  noteCancelledBy(name: string | undefined): void {
    if (!name) return;
    this.operation.cancelledBy = name;
    this.cancelled.abort();
  }

  stopIfCancelled(index: number): void {
    if (this.operation.cancelledBy && !isProtective(this.operation, index))
      throw new CancelledError();
  }

  async pause(index: number, millis: number): Promise<void> {
    const wakers = isProtective(this.operation, index)
      ? [this.signal]
      : [this.signal, this.cancelled.signal];
    await sleep(millis, undefined, { signal: AbortSignal.any(wakers) }).catch(
      () => {},
    );
    this.signal.throwIfAborted();
    this.stopIfCancelled(index);
  }

  /** A pause that a cancellation does not cut short. */
  async sleep(millis: number): Promise<void> {
    await sleep(millis, undefined, { signal: this.signal });
  }

  /** Says what a step is waiting for. */
  async report(index: number, detail: string): Promise<void> {
    const step = this.operation.progress.steps[index];
    if (step.detail === detail) return;
    step.detail = detail;
    await this.save();
  }

  /** Comes right before every write of a step: it proves the lease, and is the last chance to cancel. */
  async announceWrite(index: number): Promise<void> {
    this.operation.progress.steps[index].sent = true;
    await this.save();
    this.stopIfCancelled(index);
  }

  async save(): Promise<void> {
    const { operation } = this;
    this.noteCancelledBy(
      await this.write(store =>
        store.saveProgress({
          ...operation,
          notCancellable: whyNotCancellable(operation),
        }),
      ),
    );
  }

  async conclude(ending: Ending): Promise<void> {
    await this.write(
      store => store.conclude(this.operation.heading.id, ending),
      ending,
    );
    this.services.meters.noteOperation(this.operation.heading.action, ending);
    this.letGo();
  }

  /** Also queues what the initiator has to hear of the new state. */
  private write<T>(
    change: (store: OperationStore) => Promise<T>,
    ending?: Ending,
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
        const result = await this.leases.fenced(this.lease, async tx => {
          await new Outbox(tx).add(messages, Date.now());
          return change(new OperationStore(tx));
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
