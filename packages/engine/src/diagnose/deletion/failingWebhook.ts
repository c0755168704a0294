import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { Service } from '../../cluster/kinds/serving/Service';
import type { ClusterObject } from '../../model/ClusterObject';
import { code } from '../../model/util/wording';

export interface FailingWebhook {
  /** The same for every object that this webhook holds up. */
  cause: string;
  /** The definition or configuration that declares it, if that was read. */
  declaredBy?: ClusterObject;
  clause: string;
  advice: string;
}

function serviceState(
  graph: ClusterGraph,
  service: { namespace?: string; name?: string } | undefined,
): string {
  if (!service?.name) return '';
  const isGone = graph.isAbsent({
    group: Service.group,
    kind: Service.kind,
    namespace: service.namespace,
    name: service.name,
  });
  return ` (its Service ${code(`${service.namespace}/${service.name}`)}${
    isGone ? ' does not exist' : ''
  })`;
}

/** Finds the webhook that an API server's error message blames. */
export function failingWebhook(
  graph: ClusterGraph,
  message: string | undefined = '',
): FailingWebhook | undefined {
  const [, group, kind] =
    /conversion webhook for ([^/\s]+)\/\w+, Kind=(\w+)/.exec(message) ?? [];
  if (kind) {
    const definition = graph
      .list(CustomResourceDefinition)
      .find(({ spec }) => spec.group === group && spec.names?.kind === kind);
    return {
      cause: `conversion/${group}/${kind}`,
      declaredBy: definition,
      clause: `the conversion webhook for ${code(
        `${kind}.${group}`,
      )}${serviceState(
        graph,
        definition?.spec.conversion?.webhook?.clientConfig?.service,
      )} fails, so objects of that kind can be neither listed nor deleted`,
      advice:
        'Restore the webhook, and let it delete the objects before you remove it again. Do not delete the CustomResourceDefinition: that removes every object of the kind in the cluster.',
    };
  }
  const [, verb, name] =
    /(failed calling|admission) webhook \\?"([^"\\]+)/.exec(message) ?? [];
  if (!name) return undefined;
  const configuration = [
    ...graph.list(ValidatingWebhookConfiguration),
    ...graph.list(MutatingWebhookConfiguration),
  ].find(({ spec }) => spec.webhooks?.some(webhook => webhook.name === name));
  const service = configuration?.spec.webhooks?.find(
    webhook => webhook.name === name,
  )?.clientConfig?.service;
  const isDown = verb === 'failed calling';
  return {
    cause: `admission/${name}`,
    declaredBy: configuration,
    clause: `the admission webhook ${code(name)}${
      isDown ? `${serviceState(graph, service)} does not answer` : ' denies it'
    }`,
    advice: isDown
      ? 'Restore the webhook, or remove its configuration if the product behind it is gone for good.'
      : 'Meet the policy that the webhook enforces, or ask its owners for an exception.',
  };
}
