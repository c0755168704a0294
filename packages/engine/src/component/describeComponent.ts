import { summarizeAutoscaler } from '../autoscaler/summarizeAutoscaler';
import { noDeletion, summarizeDeletion } from '../deletion/summarizeDeletion';
import type { Evaluation } from '../evaluation/evaluate';
import { compareFindings, toFinding } from '../evaluation/toFinding';
import { summarizeJobs } from '../job/summarizeJobs';
import { Namespace } from '../kinds/cluster';
import { HelmRelease } from '../kinds/flux';
import { HorizontalPodAutoscaler } from '../kinds/HorizontalPodAutoscaler';
import { Job } from '../kinds/workloads';
import type { ClusterObject } from '../model/ClusterObject';
import { type Finding, needsAttention } from '../model/Finding';
import type { Health } from '../model/Health';
import { summarizeRelease } from '../release/summarizeRelease';
import { compareText, isDefined, unique } from '../util/collections';
import type { ComponentReport, DeletionSummary } from './ComponentReport';
import { gapsOf } from './gapsOf';
import { healthOfMembers } from './healthOfMembers';
import { type Selection, selectMembers } from './selectMembers';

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

function findingsOf(
  { causesByObject, context }: Evaluation,
  members: ClusterObject[],
): Finding[] {
  // A namespace that cannot finish deleting is the trouble of everything in it.
  const namespaces = unique(members.map(({ namespace }) => namespace)).map(
    name => context.graph.get(Namespace, undefined, name),
  );
  const concerned = new Set([
    ...members,
    ...namespaces
      .filter(isDefined)
      .filter(({ deletionTimestamp }) => deletionTimestamp),
  ]);
  return unique(
    [...concerned].flatMap(object => causesByObject.get(object) ?? []),
  )
    .map(group => toFinding(group, object => concerned.has(object)))
    .sort(compareFindings);
}

/**
 * Sums up one entity in one cluster. `previous` is the `deletion` of its last report.
 * @public
 */
export function describeComponent(
  evaluation: Evaluation,
  selection: Selection,
  previous?: DeletionSummary,
): ComponentReport {
  const { context } = evaluation;
  const members = selectMembers(context.graph, selection);
  const ordered = [...members].sort((a, b) => compareText(a.key, b.key));
  const findings = findingsOf(evaluation, ordered);
  const notChecked = gapsOf(evaluation, selection, members);
  const complete = !notChecked.some(({ needed }) => needed);
  const deletion = summarizeDeletion(evaluation, members, {
    previous,
    complete,
  });

  const sumUp = (): Health => {
    if (deletion.whole && members.size > 0) return 'deleting';
    if (findings.some(needsAttention)) return 'degraded';
    return complete ? healthOfMembers(members, context) : 'unknown';
  };
  return {
    health: sumUp(),
    objectCount: members.size,
    findings,
    notChecked,
    jobs: summarizeJobs(ordered.filter(Job.is), context),
    releases: ordered
      .filter(HelmRelease.is)
      .map(release => summarizeRelease(release, context)),
    autoscalers: ordered
      .filter(HorizontalPodAutoscaler.is)
      .map(autoscaler => summarizeAutoscaler(autoscaler, context)),
    deletion,
  };
}
