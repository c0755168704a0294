import { OWNERS_ANNOTATION } from '../../cluster/consent';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { plainReleaseOf } from '../../cluster/plainReleasesIn';
import { provenObjectsOf } from '../../cluster/provenObjectsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { code } from '../../model/util/wording';
import { identityOf } from '../draft/Confirmed';
import type { Draft, DraftStep } from '../draft/Draft';
import { waitUntilGone } from '../draft/waitSteps';
import { addToRemoval } from '../removal/addToRemoval';
import type { Component } from './componentOf';

/** The owners of a release's workloads speak for its records, and still do once their own operation has removed those. */
function isSpokenFor(
  { graph, effects }: Draft,
  { earlier }: Component,
  record: ClusterObject,
): boolean {
  const release = plainReleaseOf(graph, record);
  if (!release || OWNERS_ANNOTATION in record.annotations) return false;
  return (
    earlier?.removes.some(ref => identityOf(ref) === identityOf(record)) ||
    [...provenObjectsOf(graph, release).keys()].some(
      object =>
        isWorkload(object) &&
        object.namespace === release.namespace &&
        effects.removal.has(object),
    )
  );
}

/** Call it once the members are in the removal. */
export function addRecords(draft: Draft, component: Component): void {
  for (const record of component.records)
    if (isSpokenFor(draft, component, record))
      draft.effects.bookkeeping.add(record);
  addToRemoval(draft, component.records);
}

/** Only the records say what a release holds, so they go after all of that, and the newest of them last. */
export function recordSteps(draft: Draft, { records }: Component): DraftStep[] {
  if (records.length === 0) return [];
  const rest = draft.effects.goes.filter(object => !records.includes(object));
  return [
    ...(rest.length > 0
      ? [
          waitUntilGone(
            rest[0],
            rest,
            "Wait until nothing is left but Helm's records.",
          ),
        ]
      : []),
    ...records.map(
      (record): DraftStep => ({
        verb: 'delete',
        ref: toRef(record),
        why: `Delete Helm's record of revision ${
          record.labels.version
        } of release ${code(record.labels.name ?? '')}.`,
        propagation: 'Background',
        unlessChanged: true,
      }),
    ),
  ];
}
