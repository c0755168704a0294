import type { ClusterObject } from '../../../model/ClusterObject';
import type { GroupKind } from '../../../model/Ref';
import { latest } from '../../../model/util/time';
import { defineKind } from '../../fields/defineKind';
import {
  arrayOf,
  derived,
  isRecord,
  object,
  string,
  timestamp,
} from '../../fields/readers';
import { readHelmRecord } from './helmRecord';

const readMarks = object({
  labels: object({ owner: string, status: string }),
  managedFields: arrayOf(object({ time: timestamp })),
});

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
      const { labels, managedFields = [] } = readMarks(metadata) ?? {};
      // A superseded revision is never the one that Helm uninstalls, and unpacking takes time.
      const isCurrent =
        type === 'helm.sh/release.v1' && labels?.status !== 'superseded';
      return {
        type,
        release: isCurrent && isRecord(data) ? data.release : undefined,
        writtenAt:
          labels?.owner === 'helm'
            ? latest(managedFields.map(({ time }) => time))
            : undefined,
      };
    },
    spec: {
      type: string,
      release: derived(string, readHelmRecord),
      writtenAt: timestamp,
    },
  },
  { health: 'stateless' },
);

export function isHelmRecord(candidate: ClusterObject): boolean {
  return Secret.is(candidate) && candidate.labels.owner === 'helm';
}

/**
 * Some objects of a kind that scans never read as a whole. Only their metadata is read. Coverage and gaps go by its own
 * name, so that having read these says nothing about the others.
 * @public
 */
export interface ScannedSubset extends GroupKind {
  subsetOf: GroupKind;
  labelSelector: string;
}

/**
 * The Secrets in which Helm records its releases. Their labels give each revision's status.
 * @public
 */
export const helmRecords: ScannedSubset = {
  group: 'helm.sh',
  kind: 'HelmRecord',
  subsetOf: { group: Secret.group, kind: Secret.kind },
  labelSelector: 'owner=helm',
};
