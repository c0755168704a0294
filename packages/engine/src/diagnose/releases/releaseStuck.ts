import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { perNamespace } from '../../cluster/graph/perNamespace';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { openFailureOf } from '../../cluster/health/gitops/openFailureOf';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { objectHealth } from '../../cluster/health/objectHealth';
import { currentStallOf } from '../../cluster/kinds/flux/classifyRelease';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  isWorkload,
  templatedKinds,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import {
  groupBy,
  isDefined,
  unique,
  uniqueBy,
} from '../../model/util/collections';
import { conditionOf, trueCondition } from '../../model/util/conditions';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { impactOnMembers } from '../impact/impactOn';
import { ledBy } from '../refusals/applyRefusalIn';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { failureOf } from './failureOf';
import { releaseStateOf } from './releaseStateOf';
import {
  remedies,
  type Remedy,
  remedyEntries,
  retriedRemedy,
} from './remedies';

const FAILED_ACTIONS: readonly Remedy['code'][] = [
  'helm-release.missing-rollback-target',
  'helm-release.retries-exhausted',
  'helm-release.rolled-back',
  'helm-release.keeps-failing',
];

/** The workloads that Helm names in a timeout, as `Kind/namespace/name`. */
function workloadsNamedIn(
  message: string,
  graph: ClusterGraph,
): ClusterObject[] {
  return [...message.matchAll(/(\w+)\/([\w.-]+)\/([\w.-]+)/g)]
    .map(([, kindName, namespace, name]) => {
      const kind = templatedKinds.find(
        candidate => candidate.kind === kindName,
      );
      return (
        kind &&
        graph.find({ group: kind.group, kind: kind.kind, namespace, name })
      );
    })
    .filter(isDefined);
}

const unfinishedHooksByRelease = perNamespace((graph, namespace) =>
  groupBy(
    graph
      .listIn(Job, namespace)
      .filter(
        job =>
          job.annotations['helm.sh/hook'] && !trueCondition(job, 'Complete'),
      ),
    ({ labels }) => labels['app.kubernetes.io/instance'] ?? labels.release,
  ),
);

/** Hooks need not carry the marks of their release. Helm's message may name one, or only its phase. */
function hookJobsNamedIn(
  message: string,
  release: HelmRelease,
  graph: ClusterGraph,
): ClusterObject[] {
  const { namespace, name: releaseName } = releaseIdentityOf(release);
  const phase = /(?:pre|post)-(?:install|upgrade|rollback)/.exec(message)?.[0];
  const hooks = unfinishedHooksByRelease(graph, namespace);
  return [
    ...[...message.matchAll(/\bjob ([\w.-]+) failed/g)].flatMap(
      ([, name]) => graph.get(Job, namespace, name) ?? [],
    ),
    ...[
      ...(hooks.get(releaseName) ?? []),
      ...(hooks.get(undefined) ?? []).filter(({ name }) =>
        name.startsWith(`${releaseName}-`),
      ),
    ].filter(
      ({ annotations }) =>
        phase && annotations['helm.sh/hook']?.includes(phase),
    ),
  ];
}

/** The workload and pod that hold the release up, for when they have no problem of their own to show. */
function unreadyChain(
  candidates: ClusterObject[],
  context: RuleContext,
): ClusterObject[] {
  const isUnready = (object: ClusterObject) =>
    ['progressing', 'degraded'].includes(objectHealth(object, context));
  const workload = candidates.filter(isWorkload).find(isUnready);
  return workload
    ? unique([
        workload,
        ...podsOf(context.graph, workload).filter(isUnready).slice(0, 1),
      ])
    : [];
}

export const releaseStuck = defineRule({
  id: 'release-stuck',
  kinds: [HelmRelease],
  entries: remedyEntries,
  check(release, context) {
    const state = releaseStateOf(release, context);
    // Helm's own record may show a dead end where the status shows a retry.
    const failure = ['frozen-uninstall', 'pending-lock'].includes(state)
      ? undefined
      : openFailureOf(release, context);
    const remedy = failure
      ? retriedRemedy(failure.statedBy, context)
      : remedies[state]?.(release, context);
    if (!remedy) return undefined;
    const statedBy = failure?.statedBy ?? release;
    const stalled = currentStallOf(statedBy);
    const ready = conditionOf(statedBy, 'Ready');
    const released = conditionOf(statedBy, 'Released');
    const conditions = [
      stalled,
      ready,
      released?.status === 'False' ? released : undefined,
    ].filter(isDefined);
    const said = conditions.map(({ message }) => message).join('\n');
    const destination = context.graph.destinationOf(release);
    const blamed = destination
      ? [
          ...workloadsNamedIn(said, destination),
          ...hookJobsNamedIn(said, release, destination),
        ]
      : [];
    const members = unique([
      ...blamed,
      ...context.graph.targetsOf(release, 'manages'),
    ]);
    const hasFailed = FAILED_ACTIONS.includes(remedy.code);
    const refusal = hasFailed
      ? failureOf(statedBy, context.graph).refusal
      : undefined;
    return {
      severity: 'warning',
      subject: release,
      chain: unreadyChain(members, context),
      waitsOn: [
        ...members,
        ...(state === 'progressing' && !failure
          ? ifUnattended(release, context)
          : []),
      ],
      since: failure?.since ?? (stalled ?? ready)?.lastTransitionTime,
      ...remedy,
      ...(hasFailed &&
        remedy.role !== 'echo' &&
        impactOnMembers(release, context)),
      // Each release has to be retried by itself, so none shares its finding.
      ...(refusal && { ...ledBy(refusal), cause: undefined, title: undefined }),
      advice: sentences(refusal?.advice, remedy.advice),
      evidence: [
        ...conditionFacts(
          ...uniqueBy(
            conditions,
            ({ message, reason }) => `${reason} ${message}`,
          ),
        ),
        ...(remedy.evidence ?? []),
        ...((hasFailed && changeBehind(release, context).evidence) || []),
      ],
    };
  },
});
