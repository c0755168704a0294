import { conditionFacts } from '../evaluation/evidence';
import { defineRule } from '../evaluation/Rule';
import { APIService, Service } from '../kinds/cluster';
import { falseCondition } from '../util/conditions';
import { ageOf, MINUTE } from '../util/time';
import { code, titled } from '../util/wording';

/** Its backend may only be restarting. */
const RESTART_GRACE = 5 * MINUTE;

export const apiServiceUnavailable = defineRule({
  id: 'api-service-unavailable',
  kinds: [APIService],
  check(api, { graph, now }) {
    const condition = falseCondition(api, 'Available');
    if (!condition) return undefined;
    const { namespace, name } = api.spec.service ?? {};
    const service = graph.get(Service, namespace, name);
    const backend = name
      ? `its Service ${code(`${namespace}/${name}`)}`
      : 'its backend';
    return {
      code: 'api-service.unavailable',
      severity: 'warning',
      role:
        ageOf(condition.lastTransitionTime, now) > RESTART_GRACE
          ? 'symptom'
          : 'latent',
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
