import type { Knex } from 'knex';
import { IncidentStore } from '../database/IncidentStore';
import { lastSeenOf } from '../database/lastSeenOf';
import type { StoredSufferer } from '../database/StoredSufferer';
import type { ClusterRow, SuffererRow } from '../database/tables';

/** The tables that hold only what scans of one cluster have stored, by the column that names it. */
const clusterTables = {
  entity_findings: 'cluster',
  findings: 'cluster',
  log_searches: 'cluster',
  object_trees: 'cluster',
  replica_changes: 'cluster',
  reports: 'cluster',
  revision_standings: 'cluster',
  hub_listings: 'hub',
  shared_objects: 'hub',
};

/** Removing it instead would let its incident resolve on the proof of the other clusters. */
function endedWithoutProof(
  sufferer: StoredSufferer,
  observedAt: number,
  now: number,
): StoredSufferer {
  return {
    ...sufferer,
    explanations: sufferer.explanations.map(one => ({
      ...one,
      lastSeenAt: lastSeenOf(one, observedAt),
    })),
    waitsFor: undefined,
    recovery: undefined,
    end: { at: now, how: 'unproven' },
  };
}

/** An unlisted cluster may come back, but is not waited for for ever. Its retained data stays. */
export async function pruneClusters(db: Knex, cutoff: number): Promise<void> {
  const gone = () =>
    db<ClusterRow>('clusters')
      .where({ active: false })
      .where('retired_at', '<', cutoff);
  for (const { name, observed_at } of await gone())
    await db.transaction(async tx => {
      const isStillGone = await gone()
        .transacting(tx)
        .where({ name })
        .update({ retired_at: null, observed_at: null, entities_revision: 0 });
      if (!isStillGone) return;
      for (const [table, column] of Object.entries(clusterTables))
        await tx(table).where(column, name).delete();
      const now = Date.now();
      for (const open of await new IncidentStore(tx).sufferersIn([name]))
        await tx<SuffererRow>('sufferers')
          .where({ id: open.id })
          .update({
            ended_at: now,
            sufferer: JSON.stringify(
              endedWithoutProof(open, Number(observed_at), now),
            ),
          });
    });
}
