import {
  helmRecordsBehind,
  membersInScan,
  returnedOf,
  RuleContext,
  type ClusterObject,
  type Selection,
  type Side,
} from 'reconciliation-health-engine';
import type { ScanResult, StoredReport } from '../database/ScanResult';
import { toSelection } from '../entities/EntityQuery';
import type { StoredEntity } from '../entities/EntityStore';
import type { Pacer } from '../util/createPacer';

export interface Subject extends StoredEntity {
  selection: Selection;
  members: Set<ClusterObject>;
  /** The members, and Helm's records of them. */
  claimed: ClusterObject[];
  /** Its last report, if that answers the same query. */
  last?: StoredReport;
}

/** The entities that a scan reports on, and which of them claim each object. */
export async function findMembers(
  context: RuleContext,
  entities: readonly StoredEntity[],
  {
    previous,
    isLinked,
    pace,
  }: { previous: ScanResult; isLinked?: boolean; pace: Pacer },
): Promise<Pick<Side, 'claimantsOf'> & { subjects: Subject[] }> {
  const { graph } = context;
  const subjects: Subject[] = [];
  const claimants = new Map<ClusterObject, readonly string[]>();
  for (const entity of entities) {
    const { entityRef, query, queryHash } = entity;
    const isNamed =
      query.clusters?.some(name => name === graph.identity?.name) ?? true;
    if (!isNamed && !isLinked) continue;
    await pace();
    const stored = previous.reports.get(entityRef);
    const last = stored?.queryHash === queryHash ? stored : undefined;
    const selection = toSelection(query);
    const members = membersInScan(graph, selection, query.clusters);
    for (const object of returnedOf(entityRef, context)) members.add(object);
    const isGoing = last && last.report.deletion.phase !== 'active';
    if (!isNamed && members.size === 0 && !isGoing) continue;
    const claimed = [...members, ...helmRecordsBehind(graph, members)];
    subjects.push({ ...entity, selection, members, claimed, last });
    // Most objects have one claimant, and share this list.
    const alone = [entityRef];
    for (const object of claimed)
      claimants.set(object, claimants.get(object)?.concat(alone) ?? alone);
  }
  return { subjects, claimantsOf: object => claimants.get(object) ?? [] };
}
