import { defineKind } from '../../fields/defineKind';
import { isRecord, strings } from '../../fields/readers';

export const ConfigMap = defineKind({
  group: '',
  kind: 'ConfigMap',
  namespaced: true,
  specOf: ({ data, binaryData }) => ({
    keys: [data, binaryData].filter(isRecord).flatMap(Object.keys),
  }),
  spec: { keys: strings },
});
