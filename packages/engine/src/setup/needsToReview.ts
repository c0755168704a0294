import { readerNeeds } from '../access/readerNeeds';
import type { AccessNeed } from '../model/Access';
import { type GroupKind, kindKey } from '../model/Ref';
import type { NotChecked } from '../model/Snapshot';
import { plannableActions } from '../plan/actions/actions';
import { needsOfAction } from '../plan/actions/needsOfAction';

export const EXTRA_KINDS = 'reader.extraKinds';

/**
 * What a scan of these kinds needs, and its options. The chart's wildcards are left out: naming each kind does as well.
 * @public
 */
export function readerNeedsToReview(
  served: readonly (GroupKind & { plural: string; namespaced: boolean })[],
): AccessNeed[] {
  const scan = readerNeeds.scan.filter(({ kind }) => kind);
  const known = new Set(
    scan.map(({ group, kind = '' }) => kindKey({ group, kind })),
  );
  const extra = served
    .filter(kind => !known.has(kindKey(kind)))
    .flatMap(({ group, kind, plural, namespaced }) =>
      (['list', 'watch'] as const).map(
        (verb): AccessNeed => ({
          verb,
          group,
          kind,
          resource: plural,
          scope: namespaced ? 'namespace' : 'cluster',
          optional: false,
          value: EXTRA_KINDS,
        }),
      ),
    );
  return [...scan, ...extra, ...readerNeeds.logs, ...readerNeeds.helmRecords];
}

export function isWrite({ verb, resource }: AccessNeed): boolean {
  // Without the right to leave Events, an operation goes on.
  return !['get', 'list', 'watch'].includes(verb) && resource !== 'events';
}

/**
 * What decides whether each action is allowed, and each write that it can make.
 * @public
 */
export function actorNeedsToReview(): AccessNeed[] {
  return plannableActions
    .flatMap(needsOfAction)
    .filter(need => !need.optional || isWrite(need));
}

/**
 * The custom kinds among what a read has left out.
 * @public
 */
export function kindsAmong(unread: readonly NotChecked[]): GroupKind[] {
  return unread.flatMap(({ group, kind }) => (group ? { group, kind } : []));
}
