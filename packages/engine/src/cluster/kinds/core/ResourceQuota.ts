import { defineKind } from '../../fields/defineKind';
import { present, stringMap, strings } from '../../fields/readers';

export const ResourceQuota = defineKind({
  group: '',
  kind: 'ResourceQuota',
  namespaced: true,
  spec: { scopes: strings, scopeSelector: present },
  status: { hard: stringMap, used: stringMap },
});
