import { falseCondition, trueCondition } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byCondition } from '../../fields/healthBy';
import { arrayOf, object, present, string } from '../../fields/readers';
import { clientConfig } from './WebhookConfiguration';

export const CustomResourceDefinition = defineKind(
  {
    group: 'apiextensions.k8s.io',
    kind: 'CustomResourceDefinition',
    namespaced: false,
    scan: 'optional',
    listing: { bulky: true },
    spec: {
      group: string,
      scope: string,
      names: object({ kind: string, plural: string }),
      versions: arrayOf(
        object({ name: string, subresources: object({ status: present }) }),
      ),
      conversion: object({
        strategy: string,
        webhook: object({ clientConfig }),
      }),
    },
  },
  {
    health: definition =>
      falseCondition(definition, 'NamesAccepted') ||
      trueCondition(definition, 'NonStructuralSchema')
        ? 'degraded'
        : byCondition('Established', 'progressing')(definition),
  },
);
export type CustomResourceDefinition = ObjectOf<
  typeof CustomResourceDefinition
>;
