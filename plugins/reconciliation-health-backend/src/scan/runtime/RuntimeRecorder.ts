import {
  changesOf,
  consentingOwners,
  EvaluationView,
  treeOf,
  type Change,
  type ClusterObject,
  type Finding,
  type Standings,
} from 'reconciliation-health-engine';
import type { StoredObject } from '../../database/readTrees';
import { Rows } from '../../database/rows/Rows';
import { removal, Write } from '../../database/rows/statements';
import type {
  DeliveryRow,
  ObjectTreeRow,
  RevisionStandingsRow,
} from '../../database/tables';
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
  private trees: ObjectTreeRow[] = [];
  private changes: DeliveryRow[] = [];
  private gone: string[] = [];

  static async load(
    rows: Rows,
    options: RuntimeRecorder['options'],
  ): Promise<{ runtime: RuntimeRecorder; revisions: Map<string, Standings> }> {
    const where = { cluster: options.cluster };
    const trees = await rows.all<ObjectTreeRow>(
      { table: 'object_trees', where, columns: ['entity_ref', 'digest'] },
      'entity_ref',
    );
    const standings = await rows.all<RevisionStandingsRow>(
      { table: 'revision_standings', where },
      'workload',
    );
    return {
      runtime: new RuntimeRecorder(
        options,
        new Map(trees.map(row => [row.entity_ref, { tree: row.digest }])),
      ),
      revisions: new Map(
        standings.map(row => [row.workload, JSON.parse(row.standings)]),
      ),
    };
  }

  constructor(
    readonly options: { cluster: string; retentionMs: number },
    private readonly written = new Map<string, Written>(),
  ) {}

  /** Those that have a tree. */
  entityRefs(): string[] {
    return [...this.written.keys()];
  }

  describe(evaluation: EvaluationView, one: Described): void {
    const last = this.written.get(one.entityRef);
    const tree = this.treeRow(evaluation, one);
    const seen = changesOf(evaluation, one.members);
    const now = {
      tree: tree.digest,
      changes: hash(seen.map(({ id }) => id).join()),
      timeless: seen.flatMap(({ at, id }) => (at ? [] : id)),
    };
    if (now.changes !== last?.changes)
      this.changes.push(
        ...this.changeRows(one.entityRef, seen, {
          known: last?.timeless,
          now: evaluation.context.now,
        }),
      );
    if (now.tree !== last?.tree) this.trees.push(tree);
    this.written.set(one.entityRef, now);
  }

  /** For an entity that has no report here. */
  forget(entityRef: string): void {
    if (this.written.delete(entityRef)) this.gone.push(entityRef);
  }

  /** All that is to be written since the last call, with the standings that have changed. */
  take(standings: ReadonlyMap<string, Standings | undefined>): Write[] {
    const {
      trees,
      changes,
      gone,
      options: { cluster },
    } = this;
    [this.trees, this.changes, this.gone] = [[], [], []];
    const judged = [...standings].flatMap(([workload, value]) =>
      value ? { cluster, workload, standings: JSON.stringify(value) } : [],
    );
    const forgotten = [...standings].flatMap(([workload, value]) =>
      value ? [] : workload,
    );
    return [
      { table: 'object_trees', rows: trees, key: ['entity_ref', 'cluster'] },
      removal('object_trees', { cluster }, 'entity_ref', gone),
      // A change is told as it was first seen. The cluster soon drops what it was compared with.
      {
        table: 'deliveries',
        rows: changes,
        key: ['entity_ref', 'change_key'],
        keepsOld: true,
      },
      {
        table: 'revision_standings',
        rows: judged,
        key: ['cluster', 'workload'],
      },
      removal('revision_standings', { cluster }, 'workload', forgotten),
    ];
  }

  private treeRow(
    evaluation: EvaluationView,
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
      cluster: this.options.cluster,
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
    const { cluster } = this.options;
    return changes
      .filter(({ at, id }) => at || known?.includes(id) === false)
      .map(change => ({
        entity_ref: entityRef,
        change_key: hash(`${cluster} ${change.id}`),
        happened_at: change.at ? Date.parse(change.at) : now,

        change: JSON.stringify({ ...change, cluster }),
      }))
      .filter(row => row.happened_at > now - this.options.retentionMs);
  }
}
