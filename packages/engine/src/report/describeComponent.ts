import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { RuleContext } from '../cluster/graph/RuleContext';
import { spokeOf } from '../cluster/graph/remoteRoots';
import { isDecommissioning } from '../cluster/health/gitops/isDecommissioning';
import { healthOfMembers } from '../cluster/health/healthOfMembers';
import { trialOf } from '../cluster/health/trialOf';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { isBookkeeping } from '../cluster/kinds/knownKinds';
import { HorizontalPodAutoscaler } from '../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { Job } from '../cluster/kinds/workloads/Job';
import { Pod } from '../cluster/kinds/workloads/Pod';
import { isWorkload } from '../cluster/kinds/workloads/workloadKinds';
import { selectMembers } from '../cluster/selectMembers';
import { EvaluationView } from '../diagnose/EvaluationView';
import { acrossClusters } from '../diagnose/hubs/acrossClusters';
import { compareFindings, toFinding } from '../diagnose/toFinding';
import type { ClusterObject } from '../model/ClusterObject';
import type {
  ComponentReport,
  DeletionSummary,
} from '../model/ComponentReport';
import { type Finding, needsAttention } from '../model/Finding';
import type { Health } from '../model/Health';
import { Removal } from '../model/Removal';
import { Selection } from '../model/Selection';
import { compareText, isDefined, unique } from '../model/util/collections';
import { earliest } from '../model/util/time';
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
  { context }: EvaluationView,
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
  evaluation: EvaluationView,
  members: ClusterObject[],
): Finding[] {
  const concerned = new Set(concernedWith(evaluation, members));
  return unique([...concerned].flatMap(object => evaluation.causesOf(object)))
    .map(group => toFinding(group, object => concerned.has(object)))
    .map(finding => acrossClusters(finding, evaluation.context.graph))
    .sort(compareFindings);
}

/**
 * Whether no finding and no deletion touches these members. Much quicker than describing them.
 * @public
 */
export function isUntroubled(
  evaluation: EvaluationView,
  members: ReadonlySet<ClusterObject>,
): boolean {
  return concernedWith(evaluation, [...members]).every(
    object =>
      !object.deletionTimestamp && evaluation.causesOf(object).length === 0,
  );
}

function trialAmong(
  workloads: readonly ClusterObject[],
  context: RuleContext,
): ComponentReport['trial'] {
  const ends = workloads.map(workload => trialOf(workload, context));
  const until = earliest(ends);
  return until
    ? {
        until,
        whole: workloads.every(
          (workload, at) => ends[at] || Job.is(workload) || Pod.is(workload),
        ),
      }
    : undefined;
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
  evaluation: EvaluationView,
  selection: Selection,
  previous?: DeletionSummary,
  members = selectMembers(evaluation.context.graph, selection),
  removals?: readonly Removal[],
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
    { previous, complete, removals },
  );

  const workloads = ordered.filter(
    member => isWorkload(member) && member.owners.length === 0,
  );
  const trial = trialAmong(workloads, context);
  const namespaces = unique(
    workloads.flatMap(({ namespace }) => namespace ?? []),
  );

  const sumUp = (): Health => {
    if (deletion.whole && own.size > 0) return 'deleting';
    if (findings.some(needsAttention)) return 'degraded';
    if (!complete) return 'unknown';
    if (trial?.whole) return 'suspended';
    // What is switched off or has been removed does not speak for what stays.
    const staying = ordered.filter(
      member =>
        !(trial && trialOf(member, context)) &&
        !(isDecommissioning(member, context) && !deletion.undone),
    );
    return healthOfMembers(new Set(staying), context);
  };
  const allJobs = ordered.filter(Job.is);
  const jobs = summarizeJobs(allJobs, context);

  return {
    health: sumUp(),
    objectCount: own.size,
    findings,
    notChecked: gaps,
    jobs,
    ...(jobs.length < allJobs.length && {
      omitted: { jobs: allJobs.length - jobs.length },
    }),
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
    ...(trial && { trial }),
    ...(namespaces.length > 1 && { namespaces: namespaces.sort(compareText) }),
    ...linksOf(graph, ordered, hubRoots),
  };
}
