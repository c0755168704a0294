import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { Service } from '../../cluster/kinds/serving/Service';
import { reachOf, workloadsBehind } from '../../cluster/serving/reachOf';
import type { ClusterObject } from '../../model/ClusterObject';
import {
  capitalized,
  code,
  excerpt,
  sentences,
} from '../../model/util/wording';
import type { Problem } from '../rule/Problem';

export interface FailingWebhook {
  /** The same for every object that this webhook holds up. */
  cause: string;
  /** The definition or configuration that declares it, if that was read. */
  declaredBy?: ClusterObject;
  /** It does not answer, as opposed to saying no. */
  isDown: boolean;
  /** What should run it, where that has no ready pod. */
  waitsOn?: ClusterObject[];
  clause: string;
  advice: string;
}

const RESTORE =
  'Restore the webhook, or remove its configuration if the product behind it is gone for good.';

function serviceState(
  graph: ClusterGraph,
  service: { namespace?: string; name?: string } | undefined,
  message: string,
): string {
  if (!service?.name) return '';
  const isGone =
    /service \\?"[^"]+" not found/.test(message) ||
    graph.isAbsent({
      group: Service.group,
      kind: Service.kind,
      namespace: service.namespace,
      name: service.name,
    });
  return ` (its Service ${code(`${service.namespace}/${service.name}`)}${
    isGone ? ' does not exist' : ''
  })`;
}

function outageIn(message: string, hasReadyPod: boolean | undefined) {
  if (/x509|certificate/.test(message))
    return {
      how: `has a certificate that the API server does not accept, with ${excerpt(
        /x509.*/.exec(message)?.[0] ?? message,
      )}`,
      advice:
        'Renew the webhook’s certificate, and see that the `caBundle` in its configuration is of the authority that signed it.',
    };
  if (/no endpoints available/.test(message))
    return { how: 'has no ready pod', advice: RESTORE };
  if (
    !/timeout:|i\/o timeout|timed out|deadline exceeded|Timeout exceeded/.test(
      message,
    ) ||
    hasReadyPod === false
  )
    return { how: 'does not answer', advice: RESTORE };
  return {
    how: `does not answer in time${
      hasReadyPod ? ', although it has a ready pod' : ''
    }`,
    advice: sentences(
      !hasReadyPod && 'Check that the webhook has a ready pod.',
      'Open the path from the control plane to the port of its pods, in the firewall and in network policies.',
    ),
  };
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
      isDown: true,
      clause: `the conversion webhook for ${code(
        `${kind}.${group}`,
      )}${serviceState(
        graph,
        definition?.spec.conversion?.webhook?.clientConfig?.service,
        message,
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
  const shared = { cause: `admission/${name}`, declaredBy: configuration };
  const webhook = `the admission webhook ${code(name)}`;
  if (verb === 'admission') {
    const reason = /denied the request:\s*(.+)/s
      .exec(message)?.[1]
      .replace(/\s+/g, ' ');
    return {
      ...shared,
      isDown: false,
      clause: `${webhook} denies it${
        reason ? ` with ${excerpt(reason, 300)}` : ''
      }`,
      advice:
        'Meet the policy that the webhook enforces, or ask its owners for an exception.',
    };
  }
  const backend = graph.get(Service, service?.namespace, service?.name);
  const state = backend && reachOf(graph, backend).state;
  const { how, advice } = outageIn(
    message,
    state && state !== 'exempt' ? state === 'ready' : undefined,
  );
  return {
    ...shared,
    isDown: true,
    waitsOn:
      backend && state !== 'ready'
        ? workloadsBehind(graph, backend)
        : undefined,
    clause: `${webhook}${serviceState(graph, service, message)} ${how}`,
    advice,
  };
}

/** One that is down fails everyone alike. One that says no has its reasons for each. */
export function sharedCauseOf({
  isDown,
  cause,
  clause,
}: FailingWebhook): Pick<Problem, 'cause' | 'title'> {
  return isDown ? { cause, title: `${capitalized(clause)}.` } : {};
}
