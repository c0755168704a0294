import { defineKind } from '../../fields/defineKind';
import { derived, isRecord, object, string } from '../../fields/readers';
import { readHelmRecord } from './helmRecord';

const helmStatus = object({ labels: object({ status: string }) });

/** Never watched. One that a file or a plan brings keeps its type and, if it is Helm's, the names in its manifest. */
export const Secret = defineKind({
  group: '',
  kind: 'Secret',
  namespaced: true,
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
});
