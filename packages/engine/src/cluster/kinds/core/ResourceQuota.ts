import { defineKind } from '../../fields/defineKind';
import { present, stringMap, strings } from '../../fields/readers';

export const ResourceQuota = defineKind(
  {
    group: '',
    kind: 'ResourceQuota',
    namespaced: true,
    scan: 'optional',
    spec: { scopes: strings, scopeSelector: present },
    status: { hard: stringMap, used: stringMap },
  },
  { health: 'stateless' },
);
