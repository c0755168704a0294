import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byCondition } from '../../fields/healthBy';
import { string } from '../../fields/readers';
import { serviceReference } from './WebhookConfiguration';

export const APIService = defineKind(
  {
    group: 'apiregistration.k8s.io',
    kind: 'APIService',
    namespaced: false,
    scan: 'optional',
    spec: { group: string, version: string, service: serviceReference },
  },
  {
    health: byCondition('Available', 'degraded'),
    hasGrace: true,
  },
);
export type APIService = ObjectOf<typeof APIService>;
