import { ClusterStore } from '../database/ClusterStore';
import { LeaseStore } from '../database/LeaseStore';
import { EntityListing } from '../entities/EntityListing';
import { EntityStore } from '../entities/EntityStore';
import { followIncidents } from '../scan/incidents/followIncidents';
import { ScanStore } from '../scan/ScanStore';
import { jobRef } from './fixtures';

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

/** Each finding holds up an object of its own. */
function sufferingsIn(reports) {
  const accountOf = (entityRef, { id }) => {
    const ref = { ...jobRef, namespace: entityRef, name: id };
    return [
      id,
      { suffering: [{ ref, stops: 'running', isCore: true, isMember: true }] },
    ];
  };
  return new Map(
    [...reports].map(([entityRef, { report }]) => [
      entityRef,
      new Map(report.findings.map(one => accountOf(entityRef, one))),
    ]),
  );
}

/** Lists a cluster, and gives a function that stores a scan of it as its scanner would. What no finding names is well, or gone with the rest. */
export async function addCluster(db, cluster, settleMs = 0) {
  const clusters = new ClusterStore(db);
  await clusters.put({ name: cluster, source: 'config' });
  await clusters.markComplete();
  const leases = new LeaseStore(db);
  const resource = `cluster:${cluster}`;
  let lease;

  return async function storeScan(scan, { now = Date.now(), ...given } = {}) {
    lease = (await leases.acquire(resource)) ?? lease;
    const store = new ScanStore({ cluster, db, leases, lease });
    const entities = new EntityStore(db);
    const previous = await store.read();
    const known = await entities.list();
    const result = {
      ...previous,
      ...(await scan({ entities: known, previous, now })),
    };
    const status = {
      observedAt: now,
      notChecked: [],
      entitiesRevision: await entities.revision(),
      ...given,
    };
    const followed = await followIncidents(
      { ...result, sufferings: sufferingsIn(result.reports) },
      {
        cluster,
        db,
        now,
        observedAt: status.observedAt,
        previous,
        entities: known,
        settings: { staleAfterMs: Infinity, notifications: { settleMs } },
        recoveryOf: ({ ref }) => ({
          state:
            result.reports.get(ref.namespace)?.report.objectCount === 0
              ? 'removed'
              : 'well',
        }),
        pace: async () => {},
      },
    );
    await store.write({ ...result, ...followed, status }, now);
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
