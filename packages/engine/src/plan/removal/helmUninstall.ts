import { deploysLocally } from '../../cluster/graph/inventoryOf';
import { fluxManagersOf, helmReleaseKeyOf } from '../../cluster/graph/tracking';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import type {
  HelmHook,
  ManifestEntry,
} from '../../cluster/kinds/core/helmRecord';
import { Secret } from '../../cluster/kinds/core/Secret';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import {
  generatedChartOf,
  HelmRelease,
} from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import {
  type StoredRevision,
  storedRevisionsOf,
} from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { code } from '../../model/util/wording';
import type { Draft } from '../Draft';
import { exposeSurvivingClaims, noteHooks } from './helmHooks';

export interface StoredRelease {
  revisions: StoredRevision[];
  /** Of the latest revision, which is the one that an uninstall deletes. */
  objects: ManifestEntry[];
  hooks: HelmHook[];
}

/** Helm's own records of a release. Gives nothing, and blocks the plan, where they cannot be read. */
export function storedReleaseOf(
  draft: Draft,
  release: HelmRelease,
): StoredRelease | undefined {
  if (!deploysLocally(release)) {
    draft.block(
      'remote-members',
      `${titled(
        release,
      )} is installed in another cluster, so what it holds cannot be checked here.`,
      release,
    );
    return undefined;
  }
  if (!draft.requireSurvey(releaseIdentityOf(release).storageNamespace))
    return undefined;
  const revisions = storedRevisionsOf(draft.graph, release);
  if (revisions.length === 0) return { revisions, objects: [], hooks: [] };

  const { secret, version } = revisions[0];
  const record = (Secret.is(secret) && secret.spec.release) || {
    error: 'it holds no manifest',
  };
  if ('error' in record) {
    draft.block(
      'incomplete-read',
      `Helm's record of revision ${version} of ${named(
        release,
      )} is needed, and ${record.error}.`,
      secret,
    );
    return undefined;
  }
  draft.runs.push(
    `${release.key} generation ${release.generation} revision ${version}`,
  );
  return { revisions, ...record };
}

/** Flux lets the HelmRelease go in each of these cases, says nothing, and leaves its objects behind. */
function whyUninstallIsSkipped(
  draft: Draft,
  release: HelmRelease,
): string | undefined {
  const { suspend, serviceAccountName } = release.spec;
  if (suspend) return 'it is suspended. Resume it first';
  if (!release.finalizers.includes('finalizers.fluxcd.io'))
    return 'it does not carry the finalizer of Flux';
  const isRecorded = release.apiVersion.endsWith('/v2beta1')
    ? release.status.lastReleaseRevision
    : release.status.storageNamespace && release.status.history?.length;
  if (!isRecorded) return 'its status records no Helm release';
  const account = serviceAccountName && {
    group: ServiceAccount.group,
    kind: ServiceAccount.kind,
    namespace: release.namespace,
    name: serviceAccountName,
  };
  if (account && !draft.lookUp(account))
    return `its service account ${code(serviceAccountName)} does not exist`;
  return undefined;
}

/** Helm deletes by name and checks no ownership, so it would take an object that another release has since taken over. */
function belongsToAnother(
  object: ClusterObject,
  release: HelmRelease,
): boolean {
  const { namespace, name } = releaseIdentityOf(release);
  const labelled = fluxManagersOf(object).find(
    ({ kind }) => kind === HelmRelease.kind,
  );
  return labelled
    ? refKey(labelled) !== release.key
    : (helmReleaseKeyOf(object) ?? `${namespace}/${name}`) !==
        `${namespace}/${name}`;
}

/** What Helm deletes when it uninstalls: the stored manifest, less what that manifest itself marks to keep. */
export function uninstalledObjects(
  draft: Draft,
  release: HelmRelease,
  stored: StoredRelease,
): ClusterObject[] {
  const { graph } = draft;
  const doomed: ClusterObject[] = [];
  for (const { kept, ...ref } of stored.objects) {
    const live = draft.lookUp(ref);
    if (!live) continue;
    if (kept) {
      draft.warn(
        'kept-by-helm',
        `${titled(
          live,
        )} stays: the stored manifest gives it a resource policy.`,
        live,
      );
      continue;
    }
    if (live.annotations['helm.sh/resource-policy']) {
      draft.warn(
        'keep-ignored',
        `${titled(
          live,
        )} goes despite its resource policy: Helm reads that from the stored manifest, not from the live object.`,
        live,
      );
    }
    const otherManager = graph
      .sourcesOf(live, 'manages')
      .find(
        manager =>
          manager !== release &&
          !isVerifiedManager(graph, release, live) &&
          isVerifiedManager(graph, manager, live),
      );
    if (otherManager || belongsToAnother(live, release)) {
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
    doomed.push(live);
  }
  if (
    !release.spec.uninstall?.disableHooks &&
    stored.hooks.some(({ events }) =>
      events.some(event => event.endsWith('-delete')),
    )
  ) {
    noteHooks(draft, release, stored.hooks, /-delete$/);
    exposeSurvivingClaims(draft, release, doomed);
  }
  return doomed;
}

/** What goes when a HelmRelease is deleted. */
export function helmUninstall(
  draft: Draft,
  release: HelmRelease,
): ClusterObject[] {
  const { graph } = draft;
  const stored = storedReleaseOf(draft, release);
  if (!stored) return [];
  if (!release.deletionTimestamp) {
    const reason = whyUninstallIsSkipped(draft, release);
    if (reason)
      draft.block(
        'uninstall-skipped',
        `Flux would skip the uninstall of ${named(
          release,
        )} and leave its objects behind, because ${reason}.`,
        release,
      );
    else if (stored.revisions.length === 0)
      draft.block(
        'uninstall-skipped',
        `Helm has no record of ${named(
          release,
        )}, so there is no stored manifest and an uninstall would remove nothing.`,
        release,
      );
    if (release.spec.uninstall?.deletionPropagation === 'orphan') {
      draft.block(
        'uninstall-skipped',
        `${titled(
          release,
        )} is set to orphan what its objects own, so its pods would go on running.`,
        release,
      );
    }
  }

  const doomed = uninstalledObjects(draft, release, stored);
  const records = release.spec.uninstall?.keepHistory
    ? []
    : stored.revisions.map(({ secret }) => secret);
  const chartRef = generatedChartOf(release);
  const chart =
    chartRef && draft.wishRead(chartRef, chartRef.namespace)
      ? graph.find(chartRef)
      : undefined;
  const areOwnRecords =
    releaseIdentityOf(release).storageNamespace === release.namespace ||
    doomed.some(object => isVerifiedManager(graph, release, object));
  for (const own of [
    ...(areOwnRecords ? records : []),
    ...(chart ? [chart] : []),
  ])
    draft.bookkeeping.add(own);
  return [...doomed, ...records, ...(chart ? [chart] : [])];
}
