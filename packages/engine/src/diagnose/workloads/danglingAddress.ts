import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isMissing } from '../../cluster/graph/isMissing';
import { objectsNamed } from '../../cluster/graph/objectsNamed';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { titled } from '../../cluster/kinds/named';
import { Service } from '../../cluster/kinds/serving/Service';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import type { ServiceAddress } from '../../cluster/kinds/workloads/serviceAddresses';
import {
  isScaledToZero,
  podSpecOf,
  templatedKinds,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined, uniqueBy } from '../../model/util/collections';
import { isYounger, MINUTE } from '../../model/util/time';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { isNearName, nearestNames } from '../scheduling/nearestNames';

/** The Service may be applied just after the workload. */
const APPLY_GRACE = 2 * MINUTE;
/** A namespace may share its name with a top-level or private domain. */
const DOMAIN_LIKE =
  /^(?:[a-z]{2}|com|net|org|dev|app|cloud|internal|local|lan|corp|test)$/;

const workloadKinds = [CronJob, ...templatedKinds, Pod];
interface Fault {
  clause: string;
  hint?: string;
  service?: Service;
  /** The name may resolve outside the cluster. */
  isDoubtful?: boolean;
}

function portsOf({ spec }: Service): string {
  return listed(
    (spec.ports ?? []).flatMap(({ port }) => (port ? [String(port)] : [])),
    'or',
  );
}

function wrongPort(
  service: Service,
  { port }: ServiceAddress,
): Fault | undefined {
  const { type, clusterIP, ports = [] } = service.spec;
  // These two only answer in DNS, so any port may work.
  if (
    !port ||
    type === 'ExternalName' ||
    clusterIP === 'None' ||
    !portsOf(service) ||
    ports.some(one => one.port === port)
  )
    return undefined;
  const forwarding = ports.find(
    one => one.port && one.targetPort === String(port),
  );
  return {
    service,
    clause: `port ${port} of Service ${code(
      `${service.namespace ?? ''}/${service.name}`,
    )}, which has no such port`,
    hint: forwarding
      ? `Use port ${forwarding.port}: ${port} is only the port of the pods behind it.`
      : `It listens on port ${portsOf(service)}.`,
  };
}

function faultOf(
  graph: ClusterGraph,
  address: ServiceAddress,
  home: string | undefined,
): Fault | undefined {
  const { service: name, namespace = home, qualified } = address;
  const service = graph.get(Service, namespace, name);
  if (service) return wrongPort(service, address);
  if (!isMissing(graph, Service, namespace, name) || name === 'kubernetes')
    return undefined;
  const neighbours = graph.listIn(Service, namespace);
  if (
    !qualified &&
    address.namespace &&
    neighbours.length === 0 &&
    !graph.get(Namespace, undefined, namespace)
  )
    return undefined;

  const [closest] = nearestNames(
    name,
    neighbours.map(one => one.name),
  );
  const namesake = objectsNamed(graph, Service.kind, name).find(Service.is);
  const likely =
    closest && isNearName(name, closest)
      ? graph.get(Service, namespace, closest)
      : namesake;
  const nearest = likely ?? graph.get(Service, namespace, closest);
  return {
    clause: `Service ${code(`${namespace ?? ''}/${name}`)}${
      address.port ? ` on port ${address.port}` : ''
    }, which does not exist`,
    hint:
      nearest &&
      `The nearest match is ${code(
        `${nearest.name}.${nearest.namespace ?? 'default'}`,
      )}${portsOf(nearest) ? ` on port ${portsOf(nearest)}` : ''}.`,
    isDoubtful:
      !qualified &&
      !likely &&
      (!address.namespace || DOMAIN_LIKE.test(address.namespace)),
  };
}

function isAtRest(workload: ClusterObject, now: number): boolean {
  if (Job.is(workload))
    return (
      classifyJob(workload, [], now).terminal || Boolean(workload.spec.suspend)
    );
  if (Pod.is(workload)) return isFinishedPod(workload);
  if (CronJob.is(workload)) return Boolean(workload.spec.suspend);
  return isScaledToZero(workload);
}

export const danglingAddress = defineRule({
  id: 'dangling-address',
  kinds: workloadKinds,
  entries: {
    'workload.dangling-address': {
      title: 'A variable names a Service that is not there',
      meaning:
        'An environment variable names a Service or a port that does not exist, and the workload is more than 2 minutes old. A short name that resembles no Service may be an external host, so that is only information.',
      causes: [
        'The Service was renamed or is in another namespace.',
        'The variable has the port of the pods, not of the Service.',
      ],
      fix: 'Correct the variable. The finding gives the nearest match.',
    },
  },
  check(workload, { graph, now }) {
    const isGenerated = workload.owners.some(owner =>
      workloadKinds.some(({ kind }) => kind === owner.kind),
    );
    const isNew =
      workload.creationTimestamp &&
      isYounger(workload.creationTimestamp, APPLY_GRACE, now);
    if (
      isGenerated ||
      isNew ||
      workload.deletionTimestamp ||
      isAtRest(workload, now)
    )
      return undefined;
    const {
      initContainers = [],
      containers = [],
      hostAliases,
      dnsConfig,
      dnsPolicy,
    } = podSpecOf(workload) ?? {};
    const hasOwnNames =
      hostAliases ||
      dnsConfig?.searches ||
      dnsPolicy === 'None' ||
      dnsPolicy === 'Default';
    const all = [...initContainers, ...containers]
      .flatMap(({ env }) => env?.addresses ?? [])
      .filter(({ qualified }) => qualified || !hasOwnNames)
      .flatMap(address => {
        const fault = faultOf(graph, address, workload.namespace);
        return fault ? [{ ...fault, variable: address.variable }] : [];
      });
    const certain = all.filter(({ isDoubtful }) => !isDoubtful);
    const faults = uniqueBy(
      certain.length > 0 ? certain : all,
      ({ variable, clause }) => `${variable} ${clause}`,
    );
    if (faults.length === 0) return undefined;
    const [{ variable, clause, hint, service, isDoubtful }, ...others] = faults;
    return {
      code: 'workload.dangling-address',
      severity: isDoubtful ? 'info' : 'warning',
      stops: 'nothing',
      subject: workload,
      chain: [service].filter(isDefined),
      summary: sentences(
        `${titled(workload)} has a variable ${code(
          variable,
        )} that names ${clause}.`,
        hint,
        others.length > 0 &&
          `Also wrong: ${listed(others.map(other => code(other.variable)))}.`,
      ),
      evidence: faults.flatMap(fault =>
        fact(
          fault.variable,
          sentences(`Names ${fault.clause}.`, fault.hint).replaceAll('`', ''),
        ),
      ),
      advice: sentences(
        'Correct the variable, or give the Service that name and port.',
        isDoubtful && 'If the name resolves outside the cluster, all is well.',
      ),
    };
  },
});
