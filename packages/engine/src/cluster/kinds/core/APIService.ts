import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string } from '../../fields/readers';
import { serviceReference } from './WebhookConfiguration';

export const APIService = defineKind({
  group: 'apiregistration.k8s.io',
  kind: 'APIService',
  namespaced: false,
  spec: { group: string, version: string, service: serviceReference },
});
export type APIService = ObjectOf<typeof APIService>;
