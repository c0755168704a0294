import {
  clustersOf,
  nameOfPart,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { Knex } from 'knex';
import {
  Action,
  gitOpsKinds,
  kindKey,
  Plan,
  PlanRequest,
  Ref,
  refKey,
  Removal,
  scopeOf,
  toRef,
} from 'reconciliation-health-engine';
import { inBatches } from '../database/inBatches';
import { OperationRow } from '../database/tables';
import { append } from '../util/append';
import { RemovalsInCluster } from './scanner/KnownEntities';

type Stored = Pick<
  OperationSummary,
  | 'id'
  | 'action'
  | 'cluster'
  | 'otherClusters'
  | 'part'
  | 'target'
  | 'startedBy'
> & { entityRef?: string };

const BEARING_ACTIONS: readonly Action[] = [
  'decommission',
  'finalize',
  'reattach-data',
  'release-claim',
];

/** What a successful operation means for one cluster. */
type Entry = { cluster: string; at: string } & (
  | { type: 'removal'; part: string; removal: Removal }
  | { type: 'finalize'; part: string; entityRef: string }
  | { type: 'reattach'; uid?: string }
);

function removalIn(
  cluster: string,
  heading: Stored,
  { plan, request }: { plan: Plan; request: PlanRequest },
  at: string,
): Removal {
  const here = (refs: readonly Ref[]) =>
    refs
      .filter(ref => (ref.cluster ?? heading.cluster) === cluster)
      .map(ref => toRef({ ...ref, cluster: undefined }));
  const lasting = plan.steps.flatMap(step =>
    step.verb === 'wait' && step.until.type === 'stays-gone'
      ? step.until.refs
      : [],
  );
  const namespaces = [
    ...new Set(here(plan.removes).flatMap(({ namespace }) => namespace ?? [])),
  ];
  return {
    operationId: heading.id,
    entityRef: heading.entityRef ?? '',
    by: heading.startedBy,
    at,
    scope: plan.component ? scopeOf(request) : { within: [{ namespaces }] },
    count: plan.removes.length,
    removed: here(plan.component ? lasting : plan.removes),
    spared: here(plan.component?.spares.map(({ ref }) => ref) ?? []),
    data: plan.volumes.flatMap(({ volume, claim, holder, mustRetain }) => {
      const origin = holder ?? (mustRetain ? claim : undefined);
      return volume && origin
        ? here([volume]).map(ref => ({
            ref,
            origin: `${origin.namespace}/${origin.name}`,
          }))
        : [];
    }),
  };
}

function entriesOf(
  row: Pick<OperationRow, 'heading' | 'mandate' | 'conclusion'>,
): Entry[] {
  const heading: Stored = JSON.parse(row.heading);
  const mandate: { plan: Plan; request: PlanRequest } = JSON.parse(row.mandate);
  const { endedAt: at }: { endedAt: string } = JSON.parse(
    row.conclusion ?? '{}',
  );
  const { action, entityRef = '', target } = heading;
  const part = nameOfPart(heading.part);
  // Releasing a claim can be all that the deletion of a root was waiting for.
  const endsDeletion =
    action === 'release-claim' &&
    mandate.plan.removes.some(ref =>
      gitOpsKinds.some(kind => kindKey(kind) === kindKey(ref)),
    );
  return clustersOf(heading).flatMap((cluster): Entry[] => {
    if (action === 'finalize')
      return [{ type: 'finalize', cluster, at, part, entityRef }];
    if (action === 'reattach-data')
      return [{ type: 'reattach', cluster, at, uid: target?.uid }];
    return action === 'decommission' || endsDeletion
      ? [
          {
            type: 'removal',
            cluster,
            at,
            part,
            removal: removalIn(cluster, heading, mandate, at),
          },
        ]
      : [];
  });
}

/** A repeat lists only what was left, so what the earlier one knew is carried on. */
function merge(earlier: Removal | undefined, later: Removal): Removal {
  const joined = <T>(a: T[] = [], b: T[], refOf: (one: T) => Ref) => [
    ...new Map([...a, ...b].map(one => [refKey(refOf(one)), one])).values(),
  ];
  if (!earlier) return later;
  // One that found nothing to remove has only checked again.
  if (later.count === 0) return earlier;
  return {
    ...later,
    removed: joined(earlier.removed, later.removed, ref => ref),
    data: joined(earlier.data, later.data, ({ ref }) => ref),
  };
}

function inForce(entries: readonly Entry[]): Map<string, Removal[]> {
  const removals = new Map<string, Removal>();
  for (const entry of [...entries].sort((a, b) => a.at.localeCompare(b.at))) {
    if (entry.type === 'reattach') {
      for (const [key, removal] of removals)
        if (removal.data.some(({ ref }) => ref.uid === entry.uid))
          removals.set(key, { ...removal, isRevived: true });
      continue;
    }
    const key = `${
      entry.type === 'removal' ? entry.removal.entityRef : entry.entityRef
    } ${entry.part}`;
    const earlier = removals.get(key);
    if (entry.type === 'removal')
      removals.set(key, merge(earlier, entry.removal));
    else if (earlier) removals.set(key, { ...earlier, finalizedAt: entry.at });
  }
  const byEntity = new Map<string, Removal[]>();
  for (const removal of [...removals.values()].sort((a, b) =>
    b.at.localeCompare(a.at),
  ))
    append(byEntity, removal.entityRef, removal);
  return byEntity;
}

/** What operations have deleted, for scans. An operation that has ended never changes, so each is read once. */
export class RemovalLog {
  private entries = new Map<string, Entry[]>();
  private readonly byCluster = new Map<string, RemovalsInCluster>();
  private signature?: string;

  constructor(private readonly db: Knex) {}

  /** The very same map for as long as there is no news of that cluster. */
  in(cluster: string): RemovalsInCluster {
    const known =
      this.byCluster.get(cluster) ??
      inForce(
        [...this.entries.values()]
          .flat()
          .filter(entry => entry.cluster === cluster),
      );
    this.byCluster.set(cluster, known);
    return known;
  }

  async refresh(): Promise<void> {
    const succeeded = () =>
      this.db<OperationRow>('operations').where({ state: 'succeeded' });
    const signature = JSON.stringify(
      await succeeded().count({ count: '*' }).sum({ times: 'started_at' }),
    );
    if (signature === this.signature) return;

    const ids: string[] = await succeeded().pluck('id');
    const entries = new Map(ids.map(id => [id, this.entries.get(id) ?? []]));
    const news = new Set<string>();
    await inBatches(
      ids.filter(id => !this.entries.has(id)),
      async batch => {
        const headings = await succeeded()
          .whereIn('id', batch)
          .select('id', 'heading');
        // Most are of other actions, and a plan is large.
        const bearing = headings
          .filter(row =>
            BEARING_ACTIONS.includes(JSON.parse(row.heading).action),
          )
          .map(({ id }) => id);
        for (const row of await succeeded()
          .whereIn('id', bearing)
          .select('id', 'heading', 'mandate', 'conclusion')) {
          const own = entriesOf(row);
          entries.set(row.id, own);
          for (const { cluster } of own) news.add(cluster);
        }
      },
    );
    this.entries = entries;
    this.signature = signature;
    for (const cluster of news) this.byCluster.delete(cluster);
  }
}
