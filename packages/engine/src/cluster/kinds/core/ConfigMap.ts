import { defineKind } from '../../fields/defineKind';
import { isRecord, object, scalar, strings } from '../../fields/readers';

export const ARGO_SETTINGS = 'argocd-cm';

const argoRefresh = object({
  'timeout.reconciliation': scalar,
  'timeout.reconciliation.jitter': scalar,
});

export const ConfigMap = defineKind(
  {
    group: '',
    kind: 'ConfigMap',
    namespaced: true,
    scan: 'optional',
    specOf: ({ metadata, data, binaryData }) => ({
      keys: [data, binaryData].filter(isRecord).flatMap(Object.keys),
      argoRefresh:
        isRecord(metadata) && metadata.name === ARGO_SETTINGS
          ? data
          : undefined,
    }),
    spec: {
      keys: strings,
      /** The only values that are kept: how often Argo CD looks at each Application. */
      argoRefresh,
    },
  },
  { health: 'stateless' },
);
