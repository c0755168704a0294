import {
  kindKey,
  refKey,
  retainedDataIn,
  type RuleContext,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ScanResult } from '../../database/ScanResult';

/** Data of a kind that was not read is not known to have gone, so it stays as it was last seen. */
export function nextRetainedData(
  previous: ScanResult['retained'],
  snapshot: Snapshot,
  context: RuleContext,
): ScanResult['retained'] {
  const read = new Set(
    snapshot.coverage
      .filter(({ namespaces }) => namespaces === 'all')
      .map(kindKey),
  );
  const unread = [...previous.values()]
    .filter(({ ref }) => !read.has(kindKey(ref)))
    .map(data => ({ ...data, unread: true }));
  return new Map(
    [...retainedDataIn(context), ...unread].map(data => [
      refKey(data.ref),
      data,
    ]),
  );
}
