import {
  refKey,
  retainedDataIn,
  type RuleContext,
} from 'reconciliation-health-engine';
import type { ScanResult } from '../../database/ScanResult';

/** Data of a kind that was not read is not known to have gone, so it stays as it was last seen. */
export function nextRetainedData(
  previous: ScanResult['retained'],

  context: RuleContext,
): ScanResult['retained'] {
  const unread = [...previous.values()]
    .filter(
      ({ ref }) => !context.graph.wasRead({ group: ref.group, kind: ref.kind }),
    )
    .map(data => ({ ...data, unread: true }));
  return new Map(
    [...retainedDataIn(context), ...unread].map(data => [
      refKey(data.ref),
      data,
    ]),
  );
}
