import type { ClusterConnection } from 'backstage-plugin-reconciliation-health-node';
import pLimit from 'p-limit';
import {
  type ClusterGraph,
  type LogAlertTarget,
  logAlertTargets,
  type LogObservation,
  refKey,
} from 'reconciliation-health-engine';
import type { LogSearch, LogSearches, LogStore } from './LogStore';
import { describeError } from '../../util/describeError';
import { searchLogs } from './searchLogs';

const MAX_PARALLEL_READS = 4;

/** Searches the logs of workloads that opted in. It runs beside the evaluations, which use its last results. */
export class LogAlerts {
  private searches?: LogSearches;
  private running?: Promise<void>;
  private due = true;

  constructor(
    private readonly options: {
      logger: { warn(message: string): void };
      signal: AbortSignal;
      store: LogStore;
      onChange(): void;
    },
  ) {}

  async observations(): Promise<Map<string, LogObservation>> {
    this.searches ??= await this.options.store.read();
    return new Map(
      [...this.searches].map(([key, { observation }]) => [key, observation]),
    );
  }

  /** Allows one more search. */
  tick(): void {
    this.due = true;
  }

  /** Starts a search if one is due, and does not wait for it. */
  searchIfDue(connection: ClusterConnection, graph: ClusterGraph): void {
    const previous = this.searches;
    if (!this.due || this.running || !previous) return;
    const targets = logAlertTargets(graph);
    if (targets.length + previous.size === 0) return;

    const { logger, signal } = this.options;
    // A workload that cannot be read now may still be there, and keeps its result.
    const unread = [...previous].filter(([key]) => {
      const [group, kind, namespace] = key.split('/');
      return !graph.wasRead({ group, kind }, namespace);
    });
    this.due = false;
    this.running = this.search(connection, targets, previous, new Map(unread))
      .catch(error => {
        if (!signal.aborted)
          logger.warn(`Could not search logs: ${describeError(error)}`);
      })
      .finally(() => {
        this.running = undefined;
      });
  }

  /** Abort the signal first. */
  async stopped(): Promise<void> {
    await this.running;
  }

  private async search(
    connection: ClusterConnection,
    targets: LogAlertTarget[],
    previous: LogSearches,
    next: Map<string, LogSearch>,
  ): Promise<void> {
    const { signal, store, onChange } = this.options;
    const inTurn = pLimit(MAX_PARALLEL_READS);
    const searchOne = async (target: LogAlertTarget) => {
      const key = refKey(target.workload);
      const subject = `${target.workload.uid} ${target.text}`;
      const before = previous.get(key);
      const observation = await searchLogs(
        { connection, signal },
        target,
        before?.subject === subject ? before.observation : undefined,
      );
      if (observation) next.set(key, { subject, observation });
      else next.delete(key);
    };
    await Promise.all(targets.map(target => inTurn(searchOne, target)));

    const changed = await store.write(previous, next);
    this.searches = next;
    if (changed) onChange();
  }
}
