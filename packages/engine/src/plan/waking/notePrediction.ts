import { isKeptByHelm, uninstalledBy } from '../../cluster/cascade';
import { manifestOf, type StoredManifest } from '../../cluster/holdingsOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import {
  lastActionOf,
  remediationOf,
  workingRevisionOf,
} from '../../cluster/kinds/flux/remediation';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { listed } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { addToRemoval } from '../removal/addToRemoval';
import { noteHooks } from '../removal/helmHooks';
import { checkUninstall } from '../removal/helmUninstall';
import type { StoredRelease } from '../removal/storedReleaseOf';
import { withinReachOfHelm } from '../removal/wake';

/** Flux upgrades a release that Helm has a record of. Without one it installs, and remediates a failure by uninstalling. */
function couldBeUninstalled(
  release: HelmRelease,
  { revisions }: StoredRelease,
): boolean {
  const installs =
    (revisions[0]?.status ?? 'uninstalled') === 'uninstalled' ||
    (lastActionOf(release) === 'install' && !workingRevisionOf(release));
  return (
    remediationOf(release, 'upgrade') === 'uninstall' ||
    (installs && remediationOf(release, 'install') === 'uninstall')
  );
}

/** The revision that a retry most likely repeats. A rollback writes a record of its own on top of the one that failed. */
function attemptedManifestOf(stored: StoredRelease): StoredManifest {
  const [latest, previous] = stored.revisions;
  return (
    (latest?.status === 'deployed' &&
      previous?.status === 'failed' &&
      manifestOf(previous)) ||
    stored
  );
}

/** An upgrade that succeeds deletes what the deployed revision has and the new one lacks, unless the live object says to keep it. */
function prunedByUpgrade(
  draft: Draft,
  { revisions }: StoredRelease,
  attempted: StoredManifest,
): ClusterObject[] {
  const wanted = new Set(attempted.objects.map(refKey));
  return (
    manifestOf(revisions.find(({ status }) => status === 'deployed'))
      ?.objects ?? []
  )
    .filter(ref => !wanted.has(refKey(ref)))
    .flatMap(ref => draft.lookUp(ref) ?? [])
    .filter(object => !isKeptByHelm(object));
}

/** What the attempt is likely to remove. Nothing that keeps data safe rests on this: the source may have changed again. */
export function notePrediction(
  draft: Draft,
  release: HelmRelease,
  stored: StoredRelease,
): void {
  const { graph } = draft;
  const attempted = attemptedManifestOf(stored);
  const pruned = prunedByUpgrade(draft, stored, attempted);
  const hookObjects = noteHooks(
    draft,
    release,
    [...attempted.hooks, ...stored.hooks],
    /-(?:install|upgrade|rollback)$/,
  );
  addToRemoval(draft, [...pruned, ...hookObjects], 'may go');
  if (pruned.length > 0)
    draft.warn(
      'may-prune',
      `If this attempt succeeds, Helm removes ${listed(
        pruned.map(named),
      )}, which the new revision no longer has.`,
      release,
    );
  if (!couldBeUninstalled(release, stored)) return;

  // An attempt that left no record may still have left objects, which the next one adopts.
  const doomed =
    stored.revisions.length > 0
      ? uninstalledBy(graph, attempted)
      : withinReachOfHelm(draft, release);
  addToRemoval(
    draft,
    [...doomed, ...checkUninstall(draft, release, attempted)],
    'may go',
  );
  draft.warn(
    'may-uninstall',
    `If this attempt fails, Flux uninstalls ${named(release)}${
      doomed.length > 0 ? `, which removes ${listed(doomed.map(named))}` : ''
    }.`,
    release,
  );
}
