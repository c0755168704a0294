import type { LoggerService } from '@backstage/backend-plugin-api';
import { type Evaluation, formatRef } from 'reconciliation-health-engine';
import type { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import type { Settings } from '../config/Settings';
import type { StoredEntity } from '../database/EntityStore';
import type { ScanStore, StoredScan } from '../database/ScanStore';
import { isStale } from '../health/isStale';
import { CoalescedTask } from '../util/CoalescedTask';
import { createPacer } from '../util/createPacer';
import { describeError } from '../util/describeError';
import type { ChangeSignal } from './ChangeSignal';
import { ClusterFeed } from './ClusterFeed';
import { scanSnapshot } from './scanSnapshot';

/** Long enough to take in the burst of events that one change causes. */
const DEBOUNCE_MS = 250;
const RETRY_MS = 5000;

export interface KnownEntities {
  revision: number;
  items: readonly StoredEntity[];
}

/** Evaluates one cluster and stores the result, for as long as this replica holds its lease. */
export class ClusterScanner {
  private readonly task = new CoalescedTask(() => this.scan());
  private readonly stopping = new AbortController();
  private readonly feed: ClusterFeed;
  private loggedRuleErrors = '';

  constructor(
    private readonly options: {
      cluster: string;
      changes: ChangeSignal;
      kubernetes: KubernetesPlugin;
      logger: LoggerService;
      settings: Settings;
      store: ScanStore;
      getEntities(): KnownEntities;
    },
  ) {
    const onChange = () => this.task.runWithin(DEBOUNCE_MS);
    this.feed = new ClusterFeed({ ...options, onChange });
  }

  /** Never rejects. */
  evaluate(): Promise<void> {
    return this.task.run();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.task.stop();
    await this.feed.close();
  }

  private async scan(): Promise<void> {
    const { changes, logger, settings, store } = this.options;
    try {
      const previous = await store.read();
      const next = await this.scanOrExplain(previous);
      if (!next || this.stopping.signal.aborted) return;

      const now = Date.now();
      const changed = await store.write(next, now);
      const [wasStale, stale] = [previous, next].map(({ status }) =>
        isStale(status, now, settings.staleAfterMs),
      );
      if (changed || wasStale !== stale) changes.publish();
      if (next.status.error && next.status.error !== previous.status.error) {
        logger.warn(`Cannot scan the cluster: ${next.status.error}`);
      }
    } catch (error) {
      logger.warn(`Could not store the scan: ${describeError(error)}`);
      this.task.runWithin(RETRY_MS);
    }
  }

  /** A cluster that cannot be scanned keeps its last result, with the reason. */
  private async scanOrExplain(
    previous: StoredScan,
  ): Promise<StoredScan | undefined> {
    try {
      return await this.scanCurrent(previous);
    } catch (error) {
      const status = { ...previous.status, error: describeError(error) };
      return { ...previous, status };
    }
  }

  private async scanCurrent(
    previous: StoredScan,
  ): Promise<StoredScan | undefined> {
    const { cluster, settings, getEntities } = this.options;
    const { revision, items } = getEntities();
    const entities = items.filter(
      ({ query }) => query.clusters?.includes(cluster) ?? true,
    );
    const observation = await this.feed.observe(namespacesOf(entities));
    if (!observation) {
      this.task.runWithin(RETRY_MS);
      return undefined;
    }

    const timeout = AbortSignal.timeout(settings.timeoutMs);
    const { evaluation, findings, reports } = await scanSnapshot({
      snapshot: observation.snapshot,
      entities,
      previous,
      now: Date.now(),
      pace: createPacer(AbortSignal.any([this.stopping.signal, timeout])),
    }).catch(error => {
      throw timeout.aborted
        ? new Error(
            'The evaluation took longer than reconciliationHealth.schedule.timeout.',
          )
        : error;
    });
    this.logRuleErrors(evaluation);
    const status = {
      observedAt: observation.observedAt,
      notChecked: evaluation.notChecked,
      entitiesRevision: revision,
    };
    return { status, findings, reports };
  }

  private logRuleErrors({ ruleErrors }: Evaluation): void {
    const text = ruleErrors
      .slice(0, 5)
      .map(e => `${e.rule} on ${formatRef(e.ref)}: ${describeError(e.message)}`)
      .join('; ');
    if (text && text !== this.loggedRuleErrors) {
      this.options.logger.warn(`${ruleErrors.length} rule errors: ${text}`);
    }
    this.loggedRuleErrors = text;
  }
}

function namespacesOf(entities: readonly StoredEntity[]): string[] {
  const names = entities.flatMap(({ query }) =>
    [query.namespaces ?? [], query.argoNamespace ?? []].flat(),
  );
  return [...new Set(names)].sort();
}
