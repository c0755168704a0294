import type { Cause } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { type MayRead, unveil, withoutRepeats } from '../access/unveil';
import { inBatches } from '../database/inBatches';
import { NO_ENTITY } from '../database/StoredSufferer';
import type { FindingRow } from '../database/tables';
import { causeKeyOf } from '../scan/causeKeyOf';
import type { OverviewIndex } from './OverviewIndex';
import { type RowFinding, toCause, toRowFinding } from './RowFinding';

/** The open findings that are in no entity's report, whoever may read that entity. */
export async function readUnclaimedCauses(
  { db, index }: { db: Knex; index: OverviewIndex },
  readerOf: (findings: RowFinding[]) => Promise<MayRead>,
): Promise<Cause[]> {
  // A scan may be stored meanwhile. Only a finding that was open both before and after the reports were read is
  // known to be missing from them.
  const open = () => db<FindingRow>('findings').whereNull('resolved_at');
  const before = await open().select('cluster', 'finding_key');
  const { clusters, staleClusters, silences } = await index.read();
  const claimed = index.claimedCauses();

  const findings: RowFinding[] = [];
  for (const { name: cluster } of clusters) {
    const unclaimed = before
      .filter(row => row.cluster === cluster)
      .map(row => row.finding_key)
      .filter(key => !claimed.has(causeKeyOf(cluster, key)));
    await inBatches(unclaimed, async keys => {
      const rows = await open().where({ cluster }).whereIn('finding_key', keys);
      for (const row of rows) {
        const firstSeenAt = new Date(Number(row.first_seen_at)).toISOString();
        const finding = { firstSeenAt, ...JSON.parse(row.finding), cluster };
        const silence = silences.covering(
          { ref: NO_ENTITY, owners: [] },
          finding,
        );
        findings.push(toRowFinding(finding, Boolean(silence)));
      }
    });
  }
  const mayRead = await readerOf(findings);
  return withoutRepeats(findings.map(one => unveil(one, mayRead))).map(one =>
    toCause(one, staleClusters.has(one.cluster)),
  );
}
