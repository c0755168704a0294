import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type Change,
  changesOf,
  type ClusterObject,
  consentingOwners,
  type Evaluation,
  type Finding,
  observeRevisions,
  type Standings,
  treeOf,
} from 'reconciliation-health-engine';
import type { Settings } from '../../config/Settings';
import { inBatches } from '../../database/inBatches';
import type { LeasedCluster } from '../../database/LeasedCluster';
import type { StoredObject } from '../../database/readTrees';
import type {
  DeliveryRow,
  ObjectTreeRow,
  RevisionStandingsRow,
} from '../../database/tables';
import type { Pacer } from '../../util/createPacer';
import { describeError } from '../../util/describeError';
import { hash } from '../../util/hash';

/** What a scan has made anew of one entity. */
export interface Described {
  entityRef: string;
  queryHash: string;
  members: ReadonlySet<ClusterObject>;
  findings: readonly Finding[];
}

interface Written {
  tree?: string;
  changes?: string;
  /** The ids of the changes that have no time of their own. */
  timeless?: string[];
}

/**
 * Keeps what runs, what has changed and how each revision has done, for the holder of one cluster's lease. It holds
 * only digests of what it has written, and writes only what differs.
 */
export class RuntimeRecorder {
  private written?: Map<string, Written>;
  private standings?: ReadonlyMap<string, Standings>;

  constructor(
    private readonly leased: LeasedCluster,
    private readonly options: {
      logger: LoggerService;
      settings: Pick<Settings, 'retentionMs'>;
    },
  ) {}

  async revisions(): Promise<ReadonlyMap<string, Standings>> {
    const { db, cluster } = this.leased;
    this.standings ??= new Map(
      (
        await db<RevisionStandingsRow>('revision_standings').where({ cluster })
      ).map(row => [row.workload, JSON.parse(row.standings)]),
    );
    return this.standings;
  }

  /** `present` has every entity that has a report. Says whether pages have anything new to show. */
  async record(
    evaluation: Evaluation,
    {
      described,
      present,
      pace,
    }: {
      described: readonly Described[];
      present: ReadonlyMap<string, unknown>;
      pace: Pacer;
    },
  ): Promise<boolean> {
    const { db, cluster, leases, lease } = this.leased;
    const written: Map<string, Written> = (this.written ??= new Map(
      (
        await db<ObjectTreeRow>('object_trees')
          .where({ cluster })
          .select('entity_ref', 'digest')
      ).map(row => [row.entity_ref, { tree: row.digest }]),
    ));
    const next = new Map<string, Written>();
    const trees: ObjectTreeRow[] = [];
    const changes: DeliveryRow[] = [];
    for (const one of described) {
      await pace();
      const last = written.get(one.entityRef);
      try {
        const tree = this.treeRow(evaluation, one);
        const seen = changesOf(evaluation, one.members);
        const now = {
          tree: tree.digest,
          changes: hash(seen.map(({ id }) => id).join()),
          timeless: seen.flatMap(({ at, id }) => (at ? [] : id)),
        };
        if (now.tree !== last?.tree) trees.push(tree);
        if (now.changes !== last?.changes)
          changes.push(
            ...this.changeRows(one.entityRef, seen, {
              known: last?.timeless,
              now: evaluation.context.now,
            }),
          );
        next.set(one.entityRef, now);
      } catch (error) {
        // One entity must not keep the others from being scanned.
        this.options.logger.warn(
          `Could not describe the objects of ${one.entityRef}: ${describeError(
            error,
          )}`,
        );
      }
    }
    const gone = [...written.keys()].filter(
      entityRef => !present.has(entityRef),
    );
    const [before, standings] = [
      await this.revisions(),
      observeRevisions(evaluation.context),
    ];
    const judged = [...standings].filter(
      ([key, value]) => before.get(key) !== value,
    );
    const forgotten = [...before.keys()].filter(key => !standings.has(key));

    if (
      [trees, changes, gone, judged, forgotten].some(({ length }) => length > 0)
    )
      await leases.fenced(lease, async tx => {
        await inBatches(trees, batch =>
          tx('object_trees')
            .insert(batch)
            .onConflict(['entity_ref', 'cluster'])
            .merge(),
        );
        await inBatches(gone, batch =>
          tx('object_trees')
            .where({ cluster })
            .whereIn('entity_ref', batch)
            .delete(),
        );
        // A change is told as it was first seen. The cluster soon drops what it was compared with.
        await inBatches(changes, batch =>
          tx('deliveries')
            .insert(batch)
            .onConflict(['entity_ref', 'change_key'])
            .ignore(),
        );
        await inBatches(judged, batch =>
          tx('revision_standings')
            .insert(
              batch.map(([workload, value]) => ({
                cluster,
                workload,
                standings: JSON.stringify(value),
              })),
            )
            .onConflict(['cluster', 'workload'])
            .merge(),
        );
        await inBatches(forgotten, batch =>
          tx('revision_standings')
            .where({ cluster })
            .whereIn('workload', batch)
            .delete(),
        );
      });
    for (const [entityRef, digests] of next) written.set(entityRef, digests);
    for (const entityRef of gone) written.delete(entityRef);
    this.standings = standings;
    return trees.length + changes.length + gone.length > 0;
  }

  private treeRow(
    evaluation: Evaluation,
    { entityRef, queryHash, members, findings }: Described,
  ): ObjectTreeRow {
    const { graph } = evaluation.context;
    const { objects, omitted } = treeOf(evaluation, members, findings);
    const withOwners = objects.map((object): StoredObject => {
      const pod = object.ref.kind === 'Pod' && graph.find(object.ref);
      return pod ? { ...object, owners: consentingOwners(graph, pod) } : object;
    });
    const tree = JSON.stringify({ objects: withOwners, omitted });
    return {
      entity_ref: entityRef,
      cluster: this.leased.cluster,
      query_hash: queryHash,
      digest: hash(queryHash + tree),
      tree,
    };
  }

  /** A change without a time has happened just now if the last scan did not show it. Without a last scan, it is left out. */
  private changeRows(
    entityRef: string,
    changes: readonly Change[],
    { known, now }: { known?: string[]; now: number },
  ): DeliveryRow[] {
    const { cluster } = this.leased;
    return changes
      .filter(({ at, id }) => at || known?.includes(id) === false)
      .map(change => ({
        entity_ref: entityRef,
        change_key: hash(`${cluster} ${change.id}`),
        happened_at: change.at ? Date.parse(change.at) : now,

        change: JSON.stringify({ ...change, cluster }),
      }))
      .filter(row => row.happened_at > now - this.options.settings.retentionMs);
  }
}
