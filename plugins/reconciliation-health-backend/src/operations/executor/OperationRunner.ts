import { type Lease, LeaseStore } from '../../database/LeaseStore';
import { OperationStore } from '../store/OperationStore';
import { CoalescedTask } from '../../util/CoalescedTask';
import { describeError } from '../../util/describeError';
import { executeOperation } from './executeOperation';
import { OperationRun, type RunServices } from './run/OperationRun';

const TICK_MS = 3000;

/** Takes up every running operation that no replica holds, and keeps its lease alive. */
export class OperationRunner {
  private readonly leases: LeaseStore;
  private readonly store: OperationStore;
  private readonly runs = new Map<
    string,
    { run: OperationRun; done: Promise<void> }
  >();
  private readonly task = new CoalescedTask(() => this.tick());
  private stopped = false;

  constructor(private readonly services: RunServices) {
    this.leases = new LeaseStore(services.db);
    this.store = new OperationStore(services.db);
  }

  wake(): void {
    this.task.runWithin(0);
  }

  /** Operations stay as they were saved, for the next start or another replica. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.task.stop();
    const held = [...this.runs.values()];
    held.forEach(({ run }) => run.letGo());
    await this.services.actionClusters.close();
    await this.services.readOnlyClusters.close();
    await Promise.all(held.map(({ done }) => done));
  }

  private async tick(): Promise<void> {
    try {
      await this.renew();
      for (const { heading, cancelledBy } of await this.store.listRunning()) {
        if (!this.runs.has(heading.id)) await this.takeUp(heading.id);
        this.runs.get(heading.id)?.run.noteCancelledBy(cancelledBy);
      }
    } catch (error) {
      this.services.logger.warn(
        `Could not look for operations to run: ${describeError(error)}`,
      );
    }
    this.task.runWithin(TICK_MS);
  }

  private async renew(): Promise<void> {
    const runs = [...this.runs.values()].map(({ run }) => run);
    const kept = await this.leases.renew(runs.map(run => run.lease));
    for (const run of runs) if (!kept.has(run.lease.resource)) run.letGo();
  }

  private async takeUp(id: string): Promise<void> {
    const lease = await this.leases.acquire(`operation:${id}`);
    if (!lease) return;
    // Read under the lease, since its last holder may have gone on until just now.
    const operation = await this.store.find({ id });
    if (!operation || operation.conclusion || this.stopped) {
      await this.giveBack(lease, operation?.conclusion !== undefined);
      return;
    }
    const run = new OperationRun(operation, this.services, this.leases, lease);
    this.runs.set(id, {
      run,
      done: this.execute(run).finally(() => this.runs.delete(id)),
    });
  }

  private async execute(run: OperationRun): Promise<void> {
    let hasEnded = false;
    try {
      await executeOperation(run);
      hasEnded = true;
    } catch (error) {
      if (!run.signal.aborted) {
        this.services.logger.error(
          `Operation ${
            run.operation.heading.id
          } was interrupted, and will resume: ${describeError(error)}`,
        );
      }
    }
    run.letGo();
    await this.giveBack(run.lease, hasEnded);
  }

  /** A lease that cannot be given back runs out by itself. */
  private async giveBack(lease: Lease, forGood: boolean): Promise<void> {
    await (forGood
      ? this.leases.remove(lease)
      : this.leases.release(lease)
    ).catch(() => {});
  }
}
