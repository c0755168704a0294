import { consentingOwners } from '../../cluster/consent';
import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { referrersOf } from '../../cluster/graph/referrersOf';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { pauseFieldOf } from '../../cluster/health/gitops/Reconciled';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { inCluster, named, titled } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { hasEnded } from '../../cluster/kinds/workloads/classifyJob';
import { ServiceAddress } from '../../cluster/kinds/workloads/serviceAddresses';
import {
  isScaledToZero,
  isWorkload,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { backendsOf } from '../../cluster/serving/backendsOf';
import {
  isServedElsewhere,
  workloadsBehind,
} from '../../cluster/serving/reachOf';
import { ClusterObject } from '../../model/ClusterObject';
import { formatRef, toRef } from '../../model/Ref';
import { compareText, groupBy, unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { Dependent, Dependents } from '../draft/Plan';
import { isFluxRoot } from '../removal/fluxAccess';
import { Component } from './componentOf';

const GATEWAY_ROUTES = ['HTTPRoute', 'GRPCRoute'].map(kind => ({
  group: 'gateway.networking.k8s.io',
  kind,
}));
const CALLERS = [
  Deployment,
  StatefulSet,
  DaemonSet,
  CronJob,
  Service,
  Ingress,
  ...GATEWAY_ROUTES,
];
/** Pods show what operators run. They are many, so they are read only where the component is. */
const NEAR_CALLERS = [Pod, ReplicaSet, Job, HelmRelease, Kustomization];

const ALWAYS_UNSEEN =
  'Callers outside the clusters are not seen. Nor are addresses in ConfigMaps, in Secrets or in code, calls through a public host name, and what shares a database or a queue.';

interface Tie {
  dependent: ClusterObject;
  evidence: string;
  isRoute?: boolean;
}

function addressesOf(
  object: ClusterObject,
): { how: string; address: ServiceAddress }[] {
  if (Service.is(object))
    return (object.spec.externalName ?? []).map(address => ({
      how: 'is an alias of',
      address,
    }));
  const { initContainers = [], containers = [] } = podSpecOf(object) ?? {};
  return [...initContainers, ...containers].flatMap(
    ({ env, command, args }) => [
      ...(env?.addresses ?? []).map(address => ({
        how: `has a variable ${code(address.variable)} that names`,
        address,
      })),
      ...[command, args]
        .flatMap(line => line?.addresses ?? [])
        .map(address => ({ how: 'has a command line that names', address })),
    ],
  );
}

/** A name means the Service of the caller's own cluster. Only where there is none, or a mesh joins them, can it mean ours. */
function serviceCalled(
  services: readonly Service[],
  cluster: ClusterGraph,
  namespace: string | undefined,
  name: string,
): Service | undefined {
  const local = cluster.get(Service, namespace, name);
  const isLocalOnly = local
    ? !isServedElsewhere(local)
    : !cluster.wasRead(Service, namespace);
  return services.find(
    service =>
      service === local ||
      (!isLocalOnly &&
        service.namespace === namespace &&
        service.name === name),
  );
}

function tiesToServices(
  cluster: ClusterGraph,
  services: readonly Service[],
): Tie[] {
  const calls = cluster.objects.flatMap(object => {
    const uses = [
      ...addressesOf(object).map(({ how, address }) => ({
        how,
        service: serviceCalled(
          services,
          cluster,
          address.namespace ?? object.namespace,
          address.service,
        ),
        isRoute: Service.is(object),
      })),
      ...backendsOf(cluster, object).map(({ ref }) => ({
        how: 'sends requests to',
        service: serviceCalled(services, cluster, ref.namespace, ref.name),
        isRoute: true,
      })),
    ];
    return uses.flatMap(({ service, ...use }) =>
      service ? [{ object, service, ...use }] : [],
    );
  });
  const references = services
    .filter(service => cluster.of(service) === cluster)
    .flatMap(service =>
      referrersOf(cluster, service)
        .filter(
          object =>
            !isWorkload(object) && backendsOf(cluster, object).length === 0,
        )
        .map(object => ({ object, service, how: 'refers to', isRoute: false })),
    );
  return (
    [...calls, ...references]
      // An earlier revision, or a run that has ended, calls nobody.
      .filter(
        ({ object }) =>
          !isAtRest(object) || workloadPathTo(cluster, object).length === 1,
      )
      .map(({ object, service, how, isRoute }) => {
        const [dependent] = workloadPathTo(cluster, object);
        return {
          dependent,
          isRoute,
          evidence: `${titled(dependent)}${inCluster(
            dependent,
          )} ${how} Service ${code(`${service.namespace}/${service.name}`)}.`,
        };
      })
  );
}

function isAtRest(object: ClusterObject): boolean {
  if (Pod.is(object)) return isFinishedPod(object);
  if (Job.is(object)) return hasEnded(object);
  return pauseFieldOf(object) === 'suspend' || isScaledToZero(object);
}

/** One that an autoscaler can wake is only idle. */
function isLive(graph: ClusterGraph, object: ClusterObject): boolean {
  return (
    !object.deletionTimestamp &&
    (!isAtRest(object) || graph.sourcesOf(object, 'scales').some(isCustomKind))
  );
}

function readCallers(
  draft: Draft,
  cluster: ClusterGraph,
  isNear: boolean,
): string[] {
  const unread = [...CALLERS, ...(isNear ? NEAR_CALLERS : [])].filter(
    kind => !draft.glanceAt(kind, cluster),
  );
  const name = cluster.identity?.name;
  return unread.length > 0
    ? [
        `Not all ${listed(unread.map(({ kind }) => kind))} objects${
          name ? ` of cluster ${code(name)}` : ''
        } could be read.`,
      ]
    : [];
}

/** What stays, in any cluster in view, and names the component's Services or waits for its GitOps objects. */
export function dependentsOf(
  draft: Draft,
  { going, staying, spared, hookRemains }: Component,
): Dependents {
  const { graph } = draft;
  const members = [...going, ...staying];
  // A Service that is spared loses its pods all the same.
  const losesPods = (service: Service) => {
    const behind = workloadsBehind(graph.of(service), service);
    return behind.length === 0 || behind.some(one => going.includes(one));
  };
  const services = [
    ...going.filter(Service.is),
    ...[...spared.keys()].filter(Service.is).filter(losesPods),
  ];
  const homes = new Set(members.map(member => graph.of(member)));
  const searched = graph.clusters.filter(
    cluster => homes.has(cluster) || services.length > 0,
  );
  const isSought = services.length > 0 || members.some(isFluxRoot);
  const notSeen = isSought
    ? searched.flatMap(cluster =>
        readCallers(draft, cluster, homes.has(cluster)),
      )
    : [];

  const own = new Set([...members, ...hookRemains, ...draft.effects.removal]);
  const ties: Tie[] = [
    ...(services.length > 0
      ? searched.flatMap(cluster => tiesToServices(cluster, services))
      : []),
    ...members.flatMap(member =>
      graph.sourcesOf(member, 'dependsOn').map(dependent => ({
        dependent,
        evidence: `${titled(dependent)}${inCluster(
          dependent,
        )} depends on ${named(
          member,
        )}, and will apply no changes once that has gone.`,
      })),
    ),
  ].filter(({ dependent }) => !own.has(dependent));

  const items = [...groupBy(ties, ({ dependent }) => dependent)].map(
    ([object, group]): Dependent => ({
      name: formatRef(object),
      refs: [toRef(object)],
      owners: consentingOwners(graph, object),
      evidence: unique(group.map(({ evidence }) => evidence)),
      isLive: isLive(graph, object),
      ...(group.some(({ isRoute }) => isRoute) && { isRoute: true }),
    }),
  );
  return {
    items: items.sort((a, b) => compareText(a.name, b.name)),
    notSeen: [...notSeen, ALWAYS_UNSEEN],
  };
}
