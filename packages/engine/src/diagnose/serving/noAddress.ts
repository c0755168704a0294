import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isMissing } from '../../cluster/graph/isMissing';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { named, titled } from '../../cluster/kinds/named';
import { classOf, Ingress } from '../../cluster/kinds/serving/Ingress';
import { IngressClass } from '../../cluster/kinds/serving/IngressClass';
import { awaitsAddress, Service } from '../../cluster/kinds/serving/Service';
import { backendsOf } from '../../cluster/serving/backendsOf';
import { frontedBy } from '../../cluster/serving/frontedBy';
import { workloadsBehind } from '../../cluster/serving/reachOf';
import { groupBy } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import {
  hasLasted,
  isOlder,
  latest,
  MINUTE,
  timeOf,
} from '../../model/util/time';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { standingWarningOf } from '../rule/standingWarningOf';
import { isAcmeSolver, isBeingRemoved } from './exemptions';

const entries = {
  'service.no-address': {
    title: 'A load balancer gets no address',
    meaning:
      'A Service of type LoadBalancer has had no address for 10 minutes, or for 5 while its controller reports an error.',
    causes: [
      'The cloud refuses: a quota, a permission, a subnet or a wrong annotation.',
      'The cluster has nothing that provides load balancers, or its pool is used up.',
    ],
    fix: 'Fix what its controller reports. In a cluster without one, install one or use the type NodePort.',
  },
  'ingress.no-address': {
    title: 'An Ingress gets no address',
    meaning:
      'The Ingress has had no address for 10 minutes, or for 5 while its controller reports an error. Some controllers never publish an address. So this is only information if the Ingress class exists, does not belong to a cloud provider, and has not given any other Ingress an address.',
    causes: [
      'Its class is missing, or it names none and none is the default.',
      'The cloud refuses to create its load balancer.',
    ],
    fix: 'Set `ingressClassName` to a class that a controller serves, or fix what that controller reports.',
  },
  'ingress.not-applied': {
    title: 'A change does not reach a load balancer',
    meaning:
      'An Ingress or a Service has an address, but for 10 minutes the newest event from its controller has been the same warning.',
    causes: [
      'An annotation, a certificate or a rule is not valid.',
      'The cloud refuses the update.',
    ],
    fix: 'Fix what the controller reports.',
  },
} satisfies Entries;

type Trouble = Omit<Problem<keyof typeof entries>, 'subject'>;
type Warning = NonNullable<ReturnType<typeof standingWarningOf>>;

/** A cloud takes minutes to make a load balancer. */
const ADDRESS_GRACE = 10 * MINUTE;
const ERROR_GRACE = 5 * MINUTE;
/** A controller's longest pause between attempts is about 17 minutes. */
const STILL_REPEATED = 20 * MINUTE;
const TAKES_CLASSLESS = /traefik|haproxy|contour/;
const ALWAYS_PUBLISHES = /\b(?:alb|gce|azure|aws)\b/;
/** Others write events on these objects too. */
const BALANCER_REASON =
  /LoadBalancer|Model|^Sync$|Rejected|AddedOrUpdatedWith|Translate|Allocat|BadConfig/;
const UNREACHABLE = {
  severity: 'critical',
  impact: 'Nothing reaches it from outside the cluster.',
} as const;

const ingressesByClass = oncePer(
  (graph: ClusterGraph) =>
    new Map(
      [
        ...groupBy(
          graph.list(Ingress).filter(one => !isAcmeSolver(one)),
          classOf,
        ),
      ].map(([name, all]) => [
        name,
        {
          count: all.length,
          haveAddress: all.some(({ status }) => status.loadBalancer?.assigned),
        },
      ]),
    ),
);

function refusedAddress(
  object: Service | Ingress,
  { message = '' }: Warning,
): Omit<Trouble, 'code'> {
  return {
    ...UNREACHABLE,
    summary: `${titled(
      object,
    )} gets no address: its controller reports ${excerpt(message, 240)}.`,
    advice: /subnet/i.test(message)
      ? 'Tag the subnets for load balancers, or name them in an annotation. The controller tries again by itself.'
      : 'Fix what the message names. The controller tries again by itself.',
  };
}

function unservedIngress(
  graph: ClusterGraph,
  ingress: Ingress,
): Omit<Trouble, 'code'> {
  const name = classOf(ingress);
  const classes = graph.list(IngressClass);
  const peers = ingressesByClass(graph).get(name);
  const isSynced = graph
    .eventsOf(ingress)
    .some(({ spec }) => spec.type === 'Normal' && spec.reason === 'Sync');
  const served = classes.find(one =>
    name
      ? one.name === name
      : one.annotations['ingressclass.kubernetes.io/is-default-class'] ===
          'true' || TAKES_CLASSLESS.test(one.spec.controller ?? ''),
  );
  const isClassless = name
    ? isMissing(graph, IngressClass, undefined, ingress.spec.ingressClassName)
    : classes.length > 0 && !served;
  if (isClassless && !isSynced && !peers?.haveAddress)
    return {
      ...UNREACHABLE,
      summary: `No controller serves ${named(ingress)}, so it has no address: ${
        name
          ? `its ingress class ${code(name)} does not exist`
          : 'it names no ingress class, and none is the default'
      }.`,
      advice: sentences(
        'Set `ingressClassName` to a class that a controller serves.',
        classes.length > 0 &&
          `The cluster has ${listed(classes.map(one => code(one.name)))}.`,
      ),
    };
  const mayNotPublish =
    !peers?.haveAddress &&
    !ALWAYS_PUBLISHES.test(`${name} ${served?.spec.controller}`) &&
    (served || isSynced || (peers?.count ?? 0) > 1);
  return {
    severity: mayNotPublish ? 'info' : 'warning',
    summary: `${titled(ingress)} has no address, and no controller says why.`,
    advice: `Check that the controller of ${
      name ? `the class ${code(name)}` : 'the default class'
    } runs, and read its log. If it is not set to publish addresses, all may be well.`,
  };
}

function withoutAddress(
  object: Service | Ingress,
  { graph, now }: RuleContext,
): Trouble | undefined {
  const warning = standingWarningOf(graph, object, object.spec.editedAt);
  const edited = latest([object.creationTimestamp, object.spec.editedAt]);
  if (!hasLasted(edited, warning ? ERROR_GRACE : ADDRESS_GRACE, now))
    return undefined;
  const shared = {
    since: object.creationTimestamp,
    evidence: fact(warning?.reason ?? 'Event', warning?.message),
  };
  if (Ingress.is(object))
    return {
      ...shared,
      code: 'ingress.no-address',
      ...(warning
        ? refusedAddress(object, warning)
        : unservedIngress(graph, object)),
    };
  return {
    ...shared,
    code: 'service.no-address',
    ...(warning
      ? refusedAddress(object, warning)
      : {
          ...UNREACHABLE,
          summary: `${titled(
            object,
          )} of type LoadBalancer gets no address, and no controller says why.`,
          advice:
            'Check that the cluster has a controller for load balancers, and for this `loadBalancerClass`. Without one, use the type NodePort.',
        }),
  };
}

function refusedChange(
  object: Service | Ingress,
  { graph, now }: RuleContext,
): Trouble | undefined {
  const warning = standingWarningOf(graph, object, object.spec.editedAt);
  if (!warning?.message || !BALANCER_REASON.test(warning.reason ?? ''))
    return undefined;
  const hasSucceededSince = graph
    .eventsOf(object)
    .some(
      ({ spec }) =>
        spec.type === 'Normal' &&
        /^(?:Ensured|Updated|Successfully|AddedOrUpdated$)/.test(
          spec.reason ?? '',
        ) &&
        timeOf(spec.lastSeen) >= timeOf(warning.lastSeen),
    );
  if (
    hasSucceededSince ||
    isOlder(warning.lastSeen, STILL_REPEATED, now) ||
    timeOf(warning.lastSeen) - timeOf(warning.firstSeen) < ADDRESS_GRACE
  )
    return undefined;
  return {
    code: 'ingress.not-applied',
    severity: 'warning',
    stops: 'serving',
    summary: `The load balancer of ${named(
      object,
    )} does not follow its spec: its controller reports ${excerpt(
      warning.message,
      240,
    )}.`,
    evidence: fact(warning.reason ?? 'Event', warning.message),
    advice: 'Fix what the message names. The controller tries again by itself.',
    since: warning.firstSeen,
  };
}

export const noAddress = defineRule({
  id: 'no-address',
  kinds: [Service, Ingress],
  entries,
  check(object, context) {
    const { graph } = context;
    if (Service.is(object) && object.spec.type !== 'LoadBalancer')
      return undefined;
    const lacksAddress = Service.is(object)
      ? awaitsAddress(object)
      : !object.status.loadBalancer?.assigned;
    const trouble = lacksAddress
      ? withoutAddress(object, context)
      : refusedChange(object, context);
    if (!trouble || isAcmeSolver(object) || isBeingRemoved(object, context))
      return undefined;
    return {
      ...trouble,
      subject: object,
      // A cloud's controller refuses an Ingress whose backend is missing.
      waitsOn: backendsOf(graph, object).some(({ fault }) => fault)
        ? [object]
        : [],
      showsOn: Service.is(object)
        ? workloadsBehind(graph, object)
        : frontedBy(graph, object),
    };
  },
});
