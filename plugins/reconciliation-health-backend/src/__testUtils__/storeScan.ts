import { ClusterStore } from '../database/ClusterStore';
import { EntityStore } from '../entities/EntityStore';
import { LeaseStore } from '../database/LeaseStore';
import { ScanStore } from '../scan/ScanStore';
import { EntityListing } from '../entities/EntityListing';

export async function syncEntities(db, entities) {
  const store = new EntityStore(db);
  const listing = new EntityListing({ requireConsentToView: false });
  for (const entity of entities) listing.add(entity);
  await store.sync(listing.queries, {
    profiles: listing.profiles,
    listedAtRevision: await store.revision(),
    removeMissing: true,
  });
}

/** Lists a cluster, and gives a function that stores a scan of it as its scanner would. */
export async function addCluster(db, cluster) {
  const clusters = new ClusterStore(db);
  await clusters.put({ name: cluster, source: 'config' });
  await clusters.markComplete();
  const leases = new LeaseStore(db);
  const resource = `cluster:${cluster}`;
  let lease;

  return async function storeScan(scan, { now = Date.now(), ...status } = {}) {
    lease = (await leases.acquire(resource)) ?? lease;
    const store = new ScanStore({ cluster, db, leases, lease });
    const entities = new EntityStore(db);
    const previous = await store.read();
    const result = await scan({
      entities: await entities.list(),
      previous,
      now,
    });
    await store.write(
      {
        ...previous,
        ...result,
        status: {
          observedAt: now,
          notChecked: [],
          entitiesRevision: await entities.revision(),
          ...status,
        },
      },
      now,
    );
  };
}

/** A scan with these reports, by the entity's name, and these findings besides theirs. */
export function reporting(reports, others = []) {
  return ({ entities, now, previous }) => ({
    findings: new Map(
      [...Object.values(reports).flatMap(r => r.findings), ...others].map(
        finding => [
          finding.id,
          {
            finding,
            firstSeenAt: previous.findings.get(finding.id)?.firstSeenAt ?? now,
          },
        ],
      ),
    ),
    reports: new Map(
      entities.flatMap(({ entityRef, queryHash }) => {
        const report = reports[entityRef.split('/')[1]];
        if (!report) return [];
        const firstSeenAt = new Date(now).toISOString();
        const findings = report.findings.map(f => ({ ...f, firstSeenAt }));
        return [[entityRef, { queryHash, report: { ...report, findings } }]];
      }),
    ),
  });
}
