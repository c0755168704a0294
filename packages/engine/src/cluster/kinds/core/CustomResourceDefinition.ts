import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { arrayOf, object, present, string } from '../../fields/readers';
import { clientConfig } from './WebhookConfiguration';

export const CustomResourceDefinition = defineKind({
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
  namespaced: false,
  spec: {
    group: string,
    scope: string,
    names: object({ kind: string, plural: string }),
    versions: arrayOf(
      object({ name: string, subresources: object({ status: present }) }),
    ),
    conversion: object({ strategy: string, webhook: object({ clientConfig }) }),
  },
});
export type CustomResourceDefinition = ObjectOf<
  typeof CustomResourceDefinition
>;
