import { contentOf } from '../cluster/plainReleasesIn';
import { toRevisions } from '../cluster/storedRevisionsOf';
import type { ClusterObject } from '../model/ClusterObject';
import { code } from '../model/util/wording';
import type { WaitOutcome } from './draft/Plan';

/** Helm goes by the status inside a record, so its label proves nothing. */
export function judgeUnlock(record: ClusterObject): WaitOutcome {
  const [revision] = toRevisions([record]);
  const status = contentOf(revision)?.status;
  if (!status)
    return {
      state: 'failed',
      detail: `Helm's record of revision ${revision.version} cannot be read.`,
    };
  return {
    state: status.startsWith('pending-') ? 'failed' : 'done',
    detail: `Revision ${revision.version} is ${code(status)}.`,
  };
}
