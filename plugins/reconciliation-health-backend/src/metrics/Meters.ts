import type {
  Action,
  OperationState,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { ClusterStore } from '../database/ClusterStore';
import { countOpenFindings } from './countOpenFindings';
import type { Instruments } from './Instruments';

/** A custom rule can make codes up, and a label's values must not grow with them. */
const MAX_CODES = 200;

/** Labels come from the config and from closed sets, never from a cluster's or the catalog's names. */
export class Meters {
  private readonly scanDuration;
  private readonly operations;
  private readonly codes = new Set<string>();
  /** Each pair that was ever reported, since an exporter would repeat its last count where it should say 0. */
  private readonly series = new Map<
    string,
    { code: string; severity: string }
  >();

  constructor({ db, metrics }: { db: Knex; metrics: Instruments }) {
    this.scanDuration = metrics.createHistogram(
      'reconciliation_health.scan.duration',
      {
        description: 'Time to evaluate a cluster and store the result',
        unit: 's',
        advice: {
          explicitBucketBoundaries: [0.01, 0.05, 0.25, 1, 2.5, 5, 15, 60],
        },
      },
    );
    this.operations = metrics.createCounter(
      'reconciliation_health.operations',
      { description: 'Operations that have ended' },
    );

    const startedAt = Date.now();
    metrics
      .createObservableGauge('reconciliation_health.scan.age', {
        description: 'Time since the cluster was last read',
        unit: 's',
      })
      .addCallback(async result => {
        for (const { name, observedAt } of await new ClusterStore(db).list()) {
          const age = (Date.now() - (observedAt ?? startedAt)) / 1000;
          result.observe(age, { cluster: name });
        }
      });
    metrics
      .createObservableGauge('reconciliation_health.findings', {
        description: 'Open findings',
      })
      .addCallback(async result => {
        const counts = new Map<string, number>();
        for (const { count, ...labels } of await countOpenFindings(db)) {
          const key = this.seriesOf(labels);
          counts.set(key, (counts.get(key) ?? 0) + count);
        }
        for (const [key, labels] of this.series)
          result.observe(counts.get(key) ?? 0, labels);
      });
  }

  noteScan(cluster: string, millis: number): void {
    this.scanDuration.record(millis / 1000, { cluster });
  }

  noteOperation(action: Action, { state }: { state: OperationState }): void {
    this.operations.add(1, { action, outcome: state });
  }

  private seriesOf(labels: { code: string; severity: string }): string {
    if (this.codes.size < MAX_CODES) this.codes.add(labels.code);
    const code = this.codes.has(labels.code) ? labels.code : 'other';
    const key = `${labels.severity} ${code}`;
    this.series.set(key, { code, severity: labels.severity });
    return key;
  }
}
