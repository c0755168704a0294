import { defineKind } from '../../fields/defineKind';
import { derived, isRecord, object, string } from '../../fields/readers';
import { readHelmRecord } from './helmRecord';

const helmStatus = object({ labels: object({ status: string }) });

/** One that a file or a plan brings keeps its type and, if it is Helm's, the names in its manifest. */
export const Secret = defineKind(
  {
    group: '',
    kind: 'Secret',
    namespaced: true,
    scan: 'never',
    listing: {
      bulky: true,
      metadataOnly: true,
      inFullWhere: 'type=helm.sh/release.v1',
    },
    specOf: ({ type, data, metadata }) => {
      // A superseded revision is never the one that Helm uninstalls, and unpacking takes time.
      const isCurrent =
        type === 'helm.sh/release.v1' &&
        helmStatus(metadata)?.labels?.status !== 'superseded';
      return {
        type,
        release: isCurrent && isRecord(data) ? data.release : undefined,
      };
    },
    spec: { type: string, release: derived(string, readHelmRecord) },
  },
  { health: 'stateless' },
);
