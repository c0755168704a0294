import { ConfigReader } from '@backstage/config';
import { needsAttention, Stages } from 'reconciliation-health-engine';
import { readSettings } from '../config/readSettings';
import { ClusterStore } from '../database/ClusterStore';
import { IncidentStore } from '../database/IncidentStore';
import { LeaseStore } from '../database/LeaseStore';
import { readLastOutcome } from '../database/operationsOn';
import { LeasedRows } from '../database/rows/LeasedRows';
import { Rows } from '../database/rows/Rows';
import { EntityListing } from '../entities/EntityListing';
import { EntityStore } from '../entities/EntityStore';
import { IncidentFollower } from '../scan/incidents/IncidentFollower';
import { unreadKindsOf } from '../scan/incidents/unreadKindsOf';
import { withIncident } from '../scan/incidents/withIncident';
import { noChanges } from '../scan/store/ScanChanges';
import { ScanStore } from '../scan/store/ScanStore';
import { jobRef } from './fixtures';

export async function syncEntities(
  db,
  entities,
  settings = readSettings(new ConfigReader({})),
) {
  const store = new EntityStore(db);
  const listing = new EntityListing(settings);
  for (const entity of entities) listing.add(entity);
  await store.sync(listing.queries, {
    profiles: listing.profiles,
    listedAtRevision: await store.revision(),
    removeMissing: true,
  });
}

export async function openScanStore(leased) {
  const sufferers = await new IncidentStore(leased.db).sufferersIn(
    [leased.cluster],
    0,
  );
  return ScanStore.load(
    new Rows(new LeasedRows(leased)),
    leased.cluster,
    sufferers,
  );
}

/** A whole result, as the changes to what is stored. */
export function changesTo(store, result, more = {}) {
  const replace = name =>
    new Map(
      [...store[name].keys(), ...result[name].keys()].map(key => [
        key,
        result[name].get(key),
      ]),
    );
  return {
    ...noChanges,
    status: result.status,
    findings: replace('findings'),
    reports: replace('reports'),
    retained: replace('retained'),
    ...more,
  };
}

/** Each finding holds up an object of its own. */
function sightingsIn(entityRef, report) {
  return (report?.findings ?? []).filter(needsAttention).map(finding => ({
    finding,
    answersFor: [],
    suffering: [
      {
        ref: { ...jobRef, namespace: entityRef, name: finding.id },
        stops: 'running',
        isCore: true,
        isMember: true,
      },
    ],
  }));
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
    const previous = await openScanStore({ cluster, db, leases, lease });
    const entities = new EntityStore(db);
    const known = await entities.list();
    const status = {
      observedAt: now,
      notChecked: [],
      entitiesRevision: await entities.revision(),
      ...given,
    };
    const {
      findings,
      reports,
      retained = previous.retained,
    } = await scan({ entities: known, previous, now });
    const follower = new IncidentFollower(
      new Stages(),
      previous.sufferers.values(),
    );
    for (const entity of known) {
      const report = reports.get(entity.entityRef)?.report;
      follower.noteEntity(entity.entityRef, {
        ...entity,
        unreadKinds: unreadKindsOf(report),
        sightings: sightingsIn(entity.entityRef, report),
      });
    }
    const claimed = new Set(
      [...reports.values()].flatMap(({ report }) =>
        report.findings.map(({ id }) => id),
      ),
    );
    for (const [id, { finding }] of findings)
      if (!claimed.has(id) && needsAttention(finding))
        follower.noteUnclaimed(id, { finding, suffering: [], answersFor: [] });
    const followed = await follower.follow({
      cluster,
      now,
      previous,
      isTick: true,
      observedAt: status.observedAt,
      settings: { staleAfterMs: Infinity, notifications: { settleMs } },
      recoveryOf: ({ ref }) => ({
        state:
          reports.get(ref.namespace)?.report.objectCount === 0
            ? 'removed'
            : 'well',
      }),
      lastOutcomeOn: sufferer => readLastOutcome(db, sufferer),
      isContinued: () => false,
      pace: async () => {},
    });
    const placed = {
      status,
      retained,
      findings: new Map(
        [...findings].map(([id, open]) => [
          id,
          {
            ...open,
            finding: withIncident(open.finding, followed.unclaimed.get(id)),
          },
        ]),
      ),
      reports: new Map(
        [...reports].map(([ref, { report, ...rest }]) => [
          ref,
          {
            ...rest,
            report: {
              ...report,
              findings: report.findings.map(one =>
                withIncident(one, follower.openOf(ref)),
              ),
            },
          },
        ]),
      ),
    };
    const searchedUpTo = previous.status.entitiesRevision;
    const facts = {
      ...noChanges.facts,
      openSufferersOf: ref => follower.openOf(ref),
      isSameSearch: ref =>
        known.some(
          one => one.entityRef === ref && one.revision <= searchedUpTo,
        ),
    };
    await previous.write(
      changesTo(previous, placed, { sufferers: followed.sufferers, facts }),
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
