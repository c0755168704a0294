import { defineKind } from '../../fields/defineKind';
import { arrayOf, object, string, strings } from '../../fields/readers';

export const serviceReference = object({ namespace: string, name: string });
export const clientConfig = object({ service: serviceReference });

function defineWebhookConfiguration(kind: string) {
  return defineKind(
    {
      group: 'admissionregistration.k8s.io',
      kind,
      namespaced: false,
      scan: 'optional',
      specOf: raw => raw,
      spec: {
        webhooks: arrayOf(
          object({
            name: string,
            clientConfig,
            rules: arrayOf(object({ operations: strings, resources: strings })),
          }),
        ),
      },
    },
    { health: 'stateless' },
  );
}

export const MutatingWebhookConfiguration = defineWebhookConfiguration(
  'MutatingWebhookConfiguration',
);
export const ValidatingWebhookConfiguration = defineWebhookConfiguration(
  'ValidatingWebhookConfiguration',
);
