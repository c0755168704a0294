import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { objectsAt } from '../../cluster/graph/objectsNamed';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { workloadsOfPods } from '../../cluster/graph/workloadLinks';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import type { Service } from '../../cluster/kinds/serving/Service';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { isExposed } from '../../cluster/serving/backendsOf';
import { SIDE_PORT } from '../../cluster/serving/ports';
import {
  NO_PODS_EXPECTED,
  servicesBefore,
} from '../../cluster/serving/reachOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { hasLasted, latest } from '../../model/util/time';
import { code, formatLabels, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { isBusyOrAsleep } from './exemptions';
import { ABSENCE_GRACE, APPLY_GRACE, changedAt } from './graces';
import { mayBelongTogether } from './mayBelongTogether';
import { nearestSourceOf } from './nearestSourceOf';

export const noEndpointsEntries = {
  'service.no-endpoints': {
    title: 'A Service has no pod behind it',
    meaning:
      'The Service’s selector has matched no pod for 5 minutes, or for 30 seconds if a running workload has nearly those labels. This is critical if that workload has no other Service, or if traffic from outside is meant to reach this one.',
    causes: [
      'The selector and the labels of the pods differ.',
      'The workload was removed, or is in another namespace.',
      'No pod holds the role that it selects, such as that of the primary.',
    ],
    fix: 'Correct the selector; the finding gives the nearest labels. If it has no pods on purpose, annotate it with `reconciliation-health/no-pods-expected: "true"`.',
  },
} satisfies Entries;

type Trouble = Omit<Problem<keyof typeof noEndpointsEntries>, 'subject'>;

const nothingServes = (service: Service) =>
  `Nothing serves: every request to ${named(service)} fails.`;

/** Someone's own Service in front of an operator's pods selects them by the name of the operator's object. */
function operatorsNamedBy(
  graph: ClusterGraph,
  { namespace, spec }: Service,
): ClusterObject[] {
  return Object.values(spec.selector ?? {}).flatMap(name =>
    objectsAt(graph, `${namespace}/${name}`).filter(isCustomKind),
  );
}

export function selectsNothing(
  service: Service,
  context: RuleContext,
): Trouble {
  const { graph, now } = context;
  const { selector = {} } = service.spec;
  const near = nearestSourceOf(graph, service);
  const running =
    near?.isLikely &&
    !near.mayRest &&
    mayBelongTogether(graph, service, near.workload)
      ? near.workload
      : undefined;
  const { ports = [] } = service.spec;
  const isForMetrics =
    ports.length > 0 &&
    ports.every(port => SIDE_PORT.test(`${service.name} ${port.name}`));
  const isOrphaned =
    running !== undefined &&
    !isForMetrics &&
    servicesBefore(graph, running).every(
      ({ spec }) =>
        spec.clusterIP === 'None' && service.spec.clusterIP !== 'None',
    );
  const isCritical = isOrphaned || isExposed(graph, service);
  // A manager that is still at work, or has failed, may not have come to the workload yet.
  const managers = isOrphaned
    ? []
    : unwellAmong(
        [
          ...graph.sourcesOf(service, 'manages', 'owns'),
          ...operatorsNamedBy(graph, service),
        ],
        context,
      );
  const isEarly =
    !hasLasted(
      changedAt(graph, service),
      isOrphaned ? APPLY_GRACE : ABSENCE_GRACE,
      now,
    ) || managers.some(manager => isBusyOrAsleep(manager, context));
  const theirs =
    near &&
    Object.fromEntries(
      Object.entries(near.labels).filter(([key]) => !/hash$/.test(key)),
    );
  return {
    code: 'service.no-endpoints',
    severity: isCritical ? 'critical' : 'warning',
    impact: isCritical ? nothingServes(service) : undefined,
    role: isEarly ? 'echo' : 'symptom',
    waitsOn: managers,
    // One change of labels breaks every Service of a workload.
    cause: running?.key,

    showsOn: isOrphaned ? [running] : [],
    summary: sentences(
      `${titled(service)} has no endpoints: its selector ${code(
        formatLabels(selector),
      )} matches no pod.`,
      near &&
        theirs &&
        `The nearest labels are those of ${named(near.workload)}: ${code(
          formatLabels(theirs),
        )}.`,
    ),
    evidence: [
      ...fact('Selector', formatLabels(selector)),
      ...fact('What the nearest pods lack', near && formatLabels(near.lacks)),
    ],
    advice: sentences(
      running
        ? 'Correct the selector of the Service, which takes effect at once.'
        : 'Nothing in its namespace would make such a pod. Deploy the workload there, correct the selector, or remove the Service.',
      `If it has no pods on purpose, annotate it with ${code(
        `${NO_PODS_EXPECTED}: "true"`,
      )}.`,
    ),
  };
}

export function leaderless(
  service: Service,
  pods: Pod[],
  key: string,
  context: RuleContext,
): Trouble {
  const { graph, now } = context;
  const owners = graph.sourcesOf(service, 'owns');
  const workloads = workloadsOfPods(graph, pods);
  const lastMove = latest([
    changedAt(graph, service),
    ...pods.map(pod => conditionOf(pod, 'Ready')?.lastTransitionTime),
  ]);
  const isStanding =
    hasLasted(lastMove, ABSENCE_GRACE, now) &&
    !owners.some(owner => isBusyOrAsleep(owner, context));
  return {
    code: 'service.no-endpoints',
    severity: 'critical',
    impact: nothingServes(service),
    role: isStanding ? 'symptom' : 'echo',
    waitsOn: [...workloads, ...pods, ...owners],
    chain: workloads.slice(0, 1),
    showsOn: workloads,
    summary: `${titled(service)} has no endpoints: its selector asks for ${code(
      `${key}=${service.spec.selector?.[key]}`,
    )}, and none of its pods has that label.`,
    evidence: fact(
      `${key} of the pods`,
      unique(pods.map(({ labels }) => labels[key] ?? 'not set')).join(', '),
    ),
    advice:
      'Read the logs of the pods for why none takes the lead, or may label itself. If they use another label for it, correct the selector.',
  };
}
