import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { fluxHealth } from '../../cluster/kinds/flux/fluxHealth';
import {
  fluxSourceKinds,
  sourceHealth,
} from '../../cluster/kinds/flux/FluxSource';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named } from '../../cluster/kinds/named';
import { isYounger, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { defineRule } from '../rule/Rule';

/** After a bootstrap or a restart, a controller has a long queue. */
const QUEUE_GRACE = 10 * MINUTE;
/** What Flux's CRDs fill in until a controller writes the first status. */
const NEVER_OBSERVED = -1;

export const notPickedUp = defineRule({
  id: 'flux-not-picked-up',
  kinds: [Kustomization, ...fluxSourceKinds],
  entries: {
    'flux.not-picked-up': {
      title: 'No Flux controller has looked at it',
      meaning:
        'A Kustomization or a source still has no status 10 minutes after it was created. All the objects that wait for the same controller share one finding.',
      causes: [
        'The controller is not running.',
        'It does not watch that namespace or shard.',
      ],
      fix: 'Start the controller, or correct what it watches.',
    },
  },
  check(object, context) {
    const { status, creationTimestamp, deletionTimestamp } = object;
    const [health, controller] = Kustomization.is(object)
      ? [fluxHealth(object), 'kustomize-controller']
      : [sourceHealth(object), 'source-controller'];
    if (
      health !== 'progressing' ||
      deletionTimestamp ||
      status.observedGeneration !== NEVER_OBSERVED ||
      status.conditions?.length ||
      isYounger(creationTimestamp, QUEUE_GRACE, context.now)
    )
      return undefined;
    return {
      code: 'flux.not-picked-up',
      severity: 'warning',
      subject: object,
      cause: controller,
      title: `Flux’s ${code(controller)} does not pick up new objects.`,
      waitsOn: ifUnattended(object, context),
      summary: `Flux has not picked up ${named(object)}.`,
      advice: `Check that the ${controller} is running, and that it watches this namespace and any shard that the object is labelled for.`,
      since: creationTimestamp,
    };
  },
});
