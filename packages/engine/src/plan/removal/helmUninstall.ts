import { uninstalledBy } from '../../cluster/cascade';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import type { StoredManifest } from '../../cluster/holdingsOf';
import type { ManifestEntry } from '../../cluster/kinds/core/helmRecord';
import {
  generatedChartOf,
  type HelmRelease,
} from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Draft } from '../draft/Draft';
import { guardOwnAccess, whatAccessIsMissing } from './fluxAccess';
import { deleteHooksOf, noteHooks } from './helmHooks';
import {
  belongsToAnother,
  hasNothingInstalled,
  type StoredRelease,
  storedReleaseOf,
} from './storedReleaseOf';
import { guardUnservedApis } from './unservedApis';
import { withinReachOfHelm } from './wake';

/** What a controller removes besides an object's cascade. */
export interface Aftermath {
  goes: ClusterObject[];
  mayGo: ClusterObject[];
}

/** Flux lets the HelmRelease go in each of these cases, says nothing, and leaves its objects behind. */
function whyUninstallIsSkipped(
  draft: Draft,
  release: HelmRelease,
): string | undefined {
  if (release.spec.suspend) return 'it is suspended. Resume it first';
  if (!release.finalizers.includes('finalizers.fluxcd.io'))
    return 'it does not carry the finalizer of Flux';
  const isRecorded = release.apiVersion.endsWith('/v2beta1')
    ? release.status.lastReleaseRevision
    : release.status.storageNamespace && release.status.history?.length;
  if (!isRecorded) return 'its status records no Helm release';
  return whatAccessIsMissing(draft, release);
}

/** Blocks where deleting the HelmRelease would not get its objects removed. */
export function requireUninstall(
  draft: Draft,
  release: HelmRelease,
  { revisions }: StoredRelease,
): void {
  const block = (message: string) =>
    draft.block('uninstall-skipped', message, release);
  const reason = whyUninstallIsSkipped(draft, release);
  if (reason)
    block(
      `Flux would skip the uninstall of ${named(
        release,
      )} and leave its objects behind, because ${reason}.`,
    );
  else if (revisions.length === 0)
    block(
      `Helm has no record of ${named(
        release,
      )}, so there is no stored manifest and an uninstall would remove nothing.`,
    );
  if (release.spec.uninstall?.deletionPropagation === 'orphan')
    block(
      `${titled(
        release,
      )} is set to orphan what its objects own, so its pods would go on running.`,
    );
  guardOwnAccess(draft, release);
}

function checkEntry(
  draft: Draft,
  release: HelmRelease,
  { kept, ...ref }: ManifestEntry,
): void {
  const { graph } = draft;
  const live = draft.lookUp(ref);
  if (!live) return;
  if (kept) {
    draft.warn(
      'kept-by-helm',
      `${titled(live)} stays: the stored manifest gives it a resource policy.`,
      live,
    );
    return;
  }
  if (live.annotations['helm.sh/resource-policy'])
    draft.warn(
      'keep-ignored',
      `${titled(
        live,
      )} goes despite its resource policy: Helm reads that from the stored manifest, not from the live object.`,
      live,
    );
  const otherManager = graph
    .sourcesOf(live, 'manages')
    .find(
      manager =>
        manager !== release &&
        !isVerifiedManager(graph, release, live) &&
        isVerifiedManager(graph, manager, live),
    );
  if (otherManager || belongsToAnother(live, release))
    draft.block(
      'outside-inventory',
      `The manifest of ${named(release)} lists ${named(
        live,
      )}, which now belongs to ${
        otherManager ? named(otherManager) : 'another release'
      }. Helm would delete it all the same.`,
      live,
    );
}

/** Checks what Helm would delete of this manifest. Gives the objects of its delete hooks. */
export function checkUninstall(
  draft: Draft,
  release: HelmRelease,
  manifest: StoredManifest,
): ClusterObject[] {
  const { graph, effects } = draft;
  for (const entry of manifest.objects) checkEntry(draft, release, entry);
  const hooks = deleteHooksOf(release, manifest);
  if (hooks.length === 0) return [];

  // A delete hook is the usual way in which a chart removes the claims that Helm itself would leave.
  const doomed = uninstalledBy(graph, manifest);
  const reached = [
    ...withinReachOfHelm(draft, release),
    ...doomed.flatMap(object => graph.targetsOf(object, 'mounts')),
  ];
  effects.expose(
    reached.filter(
      object => PersistentVolumeClaim.is(object) && !doomed.includes(object),
    ),
    'code',
  );
  return noteHooks(draft, release, hooks, /-delete$/);
}

/** For a HelmRelease that goes. Flux also removes Helm's records, and the HelmChart that it made. */
export function prepareUninstall(
  draft: Draft,
  release: HelmRelease,
): Aftermath {
  const { graph, effects } = draft;
  const stored = storedReleaseOf(draft, release);
  if (!stored) return { goes: [], mayGo: [] };
  if (!hasNothingInstalled(release, stored)) {
    if (!release.deletionTimestamp) requireUninstall(draft, release, stored);
    // An uninstall that the plan has begun may have removed a definition itself.
    if (!release.deletionTimestamp || !draft.confirmed)
      guardUnservedApis(draft, release, {
        ...stored,
        hooks: deleteHooksOf(release, stored),
      });
  }
  const hookObjects = checkUninstall(draft, release, stored);

  const { suspend, uninstall } = release.spec;
  const records =
    suspend || uninstall?.keepHistory
      ? []
      : stored.revisions.map(({ secret }) => secret);
  const chart = suspend ? undefined : generatedChartOf(release);
  const chartRef = chart && graph.of(release).refTo(chart);
  const charts =
    (chartRef &&
      draft.wishRead(chartRef, chartRef.namespace) &&
      graph.find(chartRef)) ||
    [];
  const areOwnRecords =
    releaseIdentityOf(release).storageNamespace === release.namespace ||
    uninstalledBy(graph, stored).some(object =>
      isVerifiedManager(graph, release, object),
    );
  for (const own of (areOwnRecords ? records : []).concat(charts))
    effects.bookkeeping.add(own);
  return { goes: records.concat(charts), mayGo: hookObjects };
}
