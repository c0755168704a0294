import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { spokeOf } from '../cluster/graph/remoteRoots';
import { healthOfMembers } from '../cluster/health/healthOfMembers';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { isBookkeeping } from '../cluster/kinds/knownKinds';
import { HorizontalPodAutoscaler } from '../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { Job } from '../cluster/kinds/workloads/Job';
import { type Selection, selectMembers } from '../cluster/selectMembers';
import type { Evaluation } from '../diagnose/evaluate';
import { acrossClusters } from '../diagnose/hubs/acrossClusters';
import { compareFindings, toFinding } from '../diagnose/toFinding';
import type { ClusterObject } from '../model/ClusterObject';
import type {
  ComponentReport,
  DeletionSummary,
} from '../model/ComponentReport';
import { type Finding, needsAttention } from '../model/Finding';
import type { Health } from '../model/Health';
import { compareText, isDefined, unique } from '../model/util/collections';
import { gapsOf } from './gapsOf';
import { summarizeAutoscaler } from './summarizeAutoscaler';
import { noDeletion, summarizeDeletion } from './summarizeDeletion';
import { summarizeJobs } from './summarizeJobs';
import { summarizePlainReleases } from './summarizePlainReleases';
import { summarizeRelease } from './summarizeRelease';

/** @public */
export const emptyReport: ComponentReport = {
  health: 'unknown',
  objectCount: 0,
  findings: [],
  notChecked: [],
  jobs: [],
  releases: [],
  autoscalers: [],
  deletion: noDeletion,
};

/** The members, and their namespaces that are being deleted: one that cannot finish is the trouble of all in it. */
export function concernedWith(
  { context }: Evaluation,
  members: readonly ClusterObject[],
): ClusterObject[] {
  const namespaces = unique(
    members.map(member =>
      context.graph.of(member).get(Namespace, undefined, member.namespace),
    ),
  );
  return members.concat(
    namespaces
      .filter(isDefined)
      .filter(({ deletionTimestamp }) => deletionTimestamp),
  );
}

function findingsOf(
  evaluation: Evaluation,
  members: ClusterObject[],
): Finding[] {
  const concerned = new Set(concernedWith(evaluation, members));
  return unique(
    [...concerned].flatMap(
      object => evaluation.causesByObject.get(object) ?? [],
    ),
  )
    .map(group => toFinding(group, object => concerned.has(object)))
    .map(finding => acrossClusters(finding, evaluation.context.graph))
    .sort(compareFindings);
}

/**
 * Whether no finding and no deletion touches these members. Much quicker than describing them.
 * @public
 */
export function isUntroubled(
  evaluation: Evaluation,
  members: ReadonlySet<ClusterObject>,
): boolean {
  return concernedWith(evaluation, [...members]).every(
    object =>
      !object.deletionTimestamp && !evaluation.causesByObject.has(object),
  );
}

function linksOf(
  graph: ClusterGraph,
  own: readonly ClusterObject[],
  hubRoots: readonly ClusterObject[],
): Pick<ComponentReport, 'deploysTo' | 'deployedFrom'> {
  const spokes = unique(own.flatMap(root => spokeOf(graph, root) ?? []));
  const hubs = unique(hubRoots.flatMap(({ cluster }) => cluster ?? []));
  return {
    ...(spokes.length > 0 && { deploysTo: spokes.sort(compareText) }),
    ...(hubs.length > 0 && { deployedFrom: hubs.sort(compareText) }),
  };
}

/**
 * Sums up one entity in one cluster. Members in other clusters bring their findings, and are counted there.
 * `previous` is the `deletion` of its last report.
 * @public
 */
export function describeComponent(
  evaluation: Evaluation,
  selection: Selection,
  previous?: DeletionSummary,
  members = selectMembers(evaluation.context.graph, selection),
): ComponentReport {
  const { context } = evaluation;
  const { graph } = context;

  const all = [...members]
    .filter(member => !isBookkeeping(member))
    .sort((a, b) => compareText(a.key, b.key));
  const ordered = all.filter(({ cluster }) => !cluster);
  const hubRoots = all.filter(
    member => member.cluster && graph.destinationOf(member) === graph,
  );
  const own = new Set(ordered);
  const withRoots = new Set([...ordered, ...hubRoots]);
  const findings = findingsOf(evaluation, all);
  const gaps = gapsOf(evaluation, selection, withRoots);
  const complete = !gaps.some(({ needed }) => needed);
  const deletion = summarizeDeletion(
    evaluation,
    own.size > 0 ? withRoots : own,
    {
      previous,
      complete,
    },
  );

  const sumUp = (): Health => {
    if (deletion.whole && own.size > 0) return 'deleting';
    if (findings.some(needsAttention)) return 'degraded';
    return complete ? healthOfMembers(own, context) : 'unknown';
  };
  return {
    health: sumUp(),
    objectCount: own.size,
    findings,
    notChecked: gaps,
    jobs: summarizeJobs(ordered.filter(Job.is), context),
    releases: [
      ...ordered
        .filter(HelmRelease.is)
        .map(release => summarizeRelease(release, context)),
      ...summarizePlainReleases(own, context),
    ],
    autoscalers: ordered
      .filter(HorizontalPodAutoscaler.is)
      .map(autoscaler => summarizeAutoscaler(autoscaler, context)),
    deletion,
    ...linksOf(graph, ordered, hubRoots),
  };
}
