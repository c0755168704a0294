import { fluxManagersOf, helmReleaseKeyOf } from '../../cluster/graph/tracking';
import { manifestOf, type StoredManifest } from '../../cluster/holdingsOf';
import { isHelmRecord, Secret } from '../../cluster/kinds/core/Secret';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import {
  historyOf,
  releaseIdentityOf,
} from '../../cluster/kinds/flux/releaseIdentityOf';
import { named } from '../../cluster/kinds/named';
import {
  type StoredRevision,
  storedRevisionsOf,
} from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster } from '../../model/Ref';
import { trueCondition } from '../../model/util/conditions';
import type { Draft } from '../draft/Draft';
import { requireDestination } from './requireDestination';

/** Its manifest is that of the latest revision, which is the one that an uninstall deletes. */
export interface StoredRelease extends StoredManifest {
  revisions: StoredRevision[];
}

/** What one record lists. Gives nothing, and blocks the plan, where it cannot be read. */
export function requireRecord(
  draft: Draft,
  revision: StoredRevision,
  releaseName: string,
): StoredManifest | undefined {
  const { secret, version } = revision;
  const record = (Secret.is(secret) && secret.spec.release) || {
    error: 'it holds no manifest',
  };
  if ('error' in record)
    draft.block(
      'incomplete-read',
      `Helm's record of revision ${version} of ${releaseName} is needed, and ${record.error}.`,
      secret,
    );
  return manifestOf(revision);
}

/** Helm's own records of a release. Gives nothing, and blocks the plan, where they cannot be read. */
export function storedReleaseOf(
  draft: Draft,
  release: HelmRelease,
): StoredRelease | undefined {
  const destination = requireDestination(draft, release);
  const { storageNamespace } = releaseIdentityOf(release);
  if (!destination || !draft.requireSurvey(storageNamespace, destination))
    return undefined;
  const revisions = storedRevisionsOf(draft.graph, release);
  if (revisions.length === 0) return { revisions, objects: [], hooks: [] };

  const manifest = requireRecord(draft, revisions[0], named(release));
  if (!manifest) return undefined;
  draft.runs.push(
    `${release.key} generation ${release.generation} revision ${revisions[0].version}`,
  );
  return { revisions, ...manifest };
}

/** No install has ever worked, or the last one was uninstalled. Flux has nothing to remove, and so nothing to skip. */
export function hasNothingInstalled(
  release: HelmRelease,
  { revisions }: StoredRelease,
): boolean {
  if (revisions.length > 0) return revisions[0].status === 'uninstalled';
  const history = historyOf(release);
  const hasWorked =
    trueCondition(release, 'Ready') ||
    release.status.lastAppliedRevision ||
    history.some(
      ({ status }) => status === 'deployed' || status === 'superseded',
    );
  return !hasWorked || history[0]?.status === 'uninstalled';
}

/** Helm deletes by name and checks no ownership, so it would take an object that another release has since taken over. */
export function belongsToAnother(
  object: ClusterObject,
  release: HelmRelease,
): boolean {
  const { namespace, name } = releaseIdentityOf(release);
  const labelled = fluxManagersOf(object).find(
    ({ kind }) => kind === HelmRelease.kind,
  );
  return labelled
    ? keyWithinCluster(labelled) !== keyWithinCluster(release)
    : (helmReleaseKeyOf(object) ?? `${namespace}/${name}`) !==
        `${namespace}/${name}`;
}

/** Helm's record of a revision, or the HelmChart that Flux makes for a release. Either goes with that release. */
export function isToolRecord(object: ClusterObject): boolean {
  return object.kind === 'HelmChart' || isHelmRecord(object);
}
