import { defineKind } from '../../fields/defineKind';
import { isRecord, strings } from '../../fields/readers';

export const ConfigMap = defineKind(
  {
    group: '',
    kind: 'ConfigMap',
    namespaced: true,
    scan: 'optional',
    specOf: ({ data, binaryData }) => ({
      keys: [data, binaryData].filter(isRecord).flatMap(Object.keys),
    }),
    spec: { keys: strings },
  },
  { health: 'stateless' },
);
