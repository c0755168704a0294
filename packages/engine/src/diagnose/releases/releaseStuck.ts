import { deploysLocally } from '../../cluster/graph/inventoryOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { podsOf } from '../../cluster/graph/workloadLinks';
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
import { isDefined, unique, uniqueBy } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { releaseStateOf } from './releaseStateOf';
import { remedies, remedyEntries } from './remedies';

/** The workloads that Helm names in a timeout, as `Kind/namespace/name`. */
function workloadsNamedIn(
  message: string,
  { graph }: RuleContext,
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

/** Hooks carry none of the marks of their release, so only Helm's message leads to them. */
function hookJobsNamedIn(
  message: string,
  release: HelmRelease,
  { graph }: RuleContext,
): ClusterObject[] {
  const { namespace } = releaseIdentityOf(release);
  return [...message.matchAll(/\bjob ([\w.-]+) failed/g)]
    .map(([, name]) => graph.get(Job, namespace, name))
    .filter(isDefined);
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
    const remedy = remedies[releaseStateOf(release, context)]?.(
      release,
      context,
    );
    if (!remedy) return undefined;
    const stalled = currentStallOf(release);
    const ready = conditionOf(release, 'Ready');
    const released = conditionOf(release, 'Released');
    const conditions = [
      stalled,
      ready,
      released?.status === 'False' ? released : undefined,
    ].filter(isDefined);
    const said = conditions.map(({ message }) => message).join('\n');
    const blamed = deploysLocally(context.graph, release)
      ? [
          ...workloadsNamedIn(said, context),
          ...hookJobsNamedIn(said, release, context),
        ]
      : [];
    const members = unique([
      ...blamed,
      ...context.graph.targetsOf(release, 'manages'),
    ]);
    return {
      severity: 'warning',
      subject: release,
      chain: unreadyChain(members, context),
      waitsOn: members,
      since: (stalled ?? ready)?.lastTransitionTime,
      ...remedy,
      evidence: [
        ...conditionFacts(
          ...uniqueBy(
            conditions,
            ({ message, reason }) => `${reason} ${message}`,
          ),
        ),
        ...(remedy.evidence ?? []),
      ],
    };
  },
});
