import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { selectPods } from '../../cluster/graph/selectPods';
import { APIService } from '../../cluster/kinds/core/APIService';
import { titled } from '../../cluster/kinds/named';
import { Service } from '../../cluster/kinds/serving/Service';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { falseCondition } from '../../model/util/conditions';
import { hasLasted, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

/** Its backend may only be restarting. */
const RESTART_GRACE = 5 * MINUTE;

function podsBehind(graph: ClusterGraph, service: Service): Pod[] {
  const { selector: matchLabels = {} } = service.spec;
  return Object.keys(matchLabels).length > 0
    ? [...selectPods(graph, service.namespace, { matchLabels })]
    : [];
}

export const apiServiceUnavailable = defineRule({
  id: 'api-service-unavailable',
  kinds: [APIService],
  entries: {
    'api-service.unavailable': {
      title: 'An aggregated API does not answer',
      meaning:
        'The APIService has been unavailable for 5 minutes, or is already holding something up. This one finding covers every namespace and autoscaler that it stops, and any failing pod behind its Service.',
      causes: [
        'Its backend is down.',
        'Its product was removed, and the APIService was left.',
      ],
      fix: 'Restore the backend. Delete the APIService only if the product is gone for good.',
    },
  },
  check(api, { graph, now }) {
    const condition = falseCondition(api, 'Available');
    if (!condition) return undefined;
    const { namespace, name } = api.spec.service ?? {};
    const service = graph.get(Service, namespace, name);
    const backend = name
      ? `its Service ${code(`${namespace}/${name}`)}`
      : 'its backend';
    const stands = hasLasted(condition.lastTransitionTime, RESTART_GRACE, now);
    return {
      code: 'api-service.unavailable',
      severity: 'warning',
      // Those whom it holds up need to hear of the API, so it takes its backend's trouble in.
      role: stands ? 'lasting' : 'latent',
      waitsOn: stands && service ? podsBehind(graph, service) : [],
      stops: 'both',
      subject: api,
      chain: service && [service],
      summary: `${titled(api)} is unavailable: ${backend} ${
        condition.reason === 'ServiceNotFound'
          ? 'does not exist'
          : 'does not answer'
      }. While it is, no namespace can finish deleting and whatever reads that API fails.`,
      evidence: conditionFacts(condition),
      advice:
        'Restore the backend. Delete the APIService only if its product is gone for good, and never finalize a namespace by hand to get past it.',
      since: condition.lastTransitionTime,
    };
  },
});
