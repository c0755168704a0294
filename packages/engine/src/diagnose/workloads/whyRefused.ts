import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isMissing } from '../../cluster/graph/isMissing';
import { ResourceQuota } from '../../cluster/kinds/core/ResourceQuota';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { isDefined } from '../../model/util/collections';
import { code, excerpt, sentences } from '../../model/util/wording';
import { failingWebhook, sharedCauseOf } from '../refusals/failingWebhook';
import { fact } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { isNearName } from '../scheduling/nearestNames';
import { parseAmount, requestsOf } from '../scheduling/requestsOf';

export interface Refusal
  extends Pick<
    Problem,
    'cause' | 'title' | 'chain' | 'evidence' | 'advice' | 'waitsOn'
  > {
  clause: string;
}

type Place = { graph: ClusterGraph; namespace: string | undefined };

function missingAccount({ graph, namespace }: Place, name: string): Refusal {
  const near = graph
    .listIn(ServiceAccount, namespace)
    .slice(0, 500)
    .find(account => isNearName(name, account.name));
  return {
    cause: `${namespace ?? ''}/service-account/${name}`,
    title: `Service account ${code(name)} does not exist.`,
    clause: `its service account ${code(name)} does not exist`,
    advice: sentences(
      'Create the ServiceAccount, or correct `serviceAccountName`; the controller tries again by itself.',
      near && `The nearest is ${code(near.name)}.`,
    ),
  };
}

function fullQuota(
  { graph, namespace }: Place,
  name: string,
  detail: string,
): Refusal {
  return {
    cause: `${namespace ?? ''}/quota/${name}`,
    title: `The quota ${code(name)} has no room for more pods.`,
    chain: [graph.get(ResourceQuota, namespace, name)].filter(isDefined),
    clause: `it would exceed the quota ${code(name)} (${detail})`,
    advice:
      'Raise the ResourceQuota, free some of it, or ask for less; the controller tries again by itself.',
  };
}

/** Reads an admission error. Gives nothing for one that has been put right since. */
export function refusalIn(place: Place, message: string): Refusal | undefined {
  const { graph, namespace } = place;
  const account =
    /error looking up service account [^/\s]+\/([^:\s]+)|serviceaccount "([^"]+)" not found/.exec(
      message,
    );
  if (account) {
    const name = account[1] ?? account[2];
    return graph.get(ServiceAccount, namespace, name)
      ? undefined
      : missingAccount(place, name);
  }
  const [, quota, detail] =
    /exceeded quota: ([^,\s]+),? ?(.*)/.exec(message) ?? [];
  if (quota) return fullQuota(place, quota, detail);
  const [, strictQuota, demand] =
    /failed quota: ([^:\s]+): (.*)/.exec(message) ?? [];
  if (strictQuota) {
    return {
      chain: fullQuota(place, strictQuota, demand).chain,
      clause: `the quota ${code(strictQuota)} says ${excerpt(demand)}`,
      advice:
        'Give every container the requests and limits that the quota counts, or set defaults with a LimitRange.',
    };
  }
  const [, level, violations] =
    /violates PodSecurity "([^"]+)":? ?(.*)/.exec(message) ?? [];
  if (level) {
    return {
      clause: `it violates the Pod Security level ${code(
        level,
      )} of its namespace, with ${excerpt(violations, 240)}`,
      advice:
        'Change the `securityContext` and the other fields that the message lists, or run it in a namespace that is meant for such pods.',
    };
  }
  const webhook = failingWebhook(graph, message);
  if (webhook) {
    return {
      ...sharedCauseOf(webhook),
      waitsOn: webhook.waitsOn,
      chain: [webhook.declaredBy].filter(isDefined),
      clause: webhook.clause,
      advice: webhook.advice,
    };
  }
  return {
    clause: `the API server refuses it with ${excerpt(message, 240)}`,
    advice:
      'Supply what the refusal asks for; the controller tries again by itself.',
  };
}

/** Finds what admission would refuse without its words, since events expire. */
export function refusalOfSpec(
  place: Place,
  spec: PodSpec,
): Refusal | undefined {
  const { graph, namespace } = place;
  const { serviceAccountName: name = 'default' } = spec;
  if (name !== 'default' && isMissing(graph, ServiceAccount, namespace, name))
    return missingAccount(place, name);

  const requests = requestsOf(spec);
  for (const quota of graph.listIn(ResourceQuota, namespace)) {
    if (quota.spec.scopes?.length || quota.spec.scopeSelector) continue;
    const { hard = {}, used = {} } = quota.status;
    for (const [resource, limit] of Object.entries(hard)) {
      // A limit is at least its request.
      const wanted = requests.get(
        resource.replace(/^(?:requests\.|limits\.|count\/)/, ''),
      );
      if (wanted && parseAmount(used[resource]) + wanted > parseAmount(limit)) {
        const detail = `${resource}: ${used[resource] ?? 0} of ${limit} used`;
        return {
          ...fullQuota(place, quota.name, detail),
          evidence: fact('ResourceQuota', detail),
        };
      }
    }
  }
  return undefined;
}
