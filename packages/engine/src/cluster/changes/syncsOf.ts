import type { Commit } from '../../model/Change';
import { timeOf } from '../../model/util/time';
import { ClusterGraph } from '../graph/ClusterGraph';
import type { GitOpsRoot } from '../graph/destinations';
import { Application, sourcesOf } from '../kinds/argo/Application';
import { isFluxSource } from '../kinds/flux/FluxSource';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { commitOf, shortRevision } from './commitOf';
import { change } from './differencesBetween';

/** One time that Argo CD or Flux applied what a source held. */
export interface Sync {
  id: string;
  startedAt?: string;
  endedAt?: string;
  failed?: boolean;
  commit?: Commit;
  /** From the one before. */
  differences: string[];
}

type Synced = NonNullable<Application['status']['history']>[number];

/** With several sources, the one in Git stands for all. */
function argoCommitOf({
  revision,
  revisions = [],
  source,
  sources = [],
}: Synced): Commit | undefined {
  if (revisions.length === 0) return commitOf(revision, source?.repoURL);
  const at = Math.max(
    sources.findIndex(({ chart }) => !chart),
    0,
  );
  return commitOf(revisions[at], sources[at]?.repoURL);
}

function argoDifferences(before: Synced | undefined, after: Synced): string[] {
  const partsOf = ({ source, sources, revision, revisions }: Synced) =>
    (sources ?? [source ?? []].flat()).map((one, at) => ({
      ...one,
      revision: revisions?.[at] ?? revision ?? '',
    }));
  const earlier = before ? partsOf(before) : [];
  return partsOf(after).flatMap((now, at) => {
    const old = earlier.at(at);
    if (!old) return [];
    return [
      ...change(
        now.chart ? 'the chart version' : 'the commit',
        shortRevision(old.revision),
        shortRevision(now.revision),
      ),
      ...change('the path', old.path, now.path),
      ...(old.helm === now.helm ? [] : ['changes its Helm values or settings']),
      ...(old.kustomize === now.kustomize
        ? []
        : ['changes its Kustomize settings']),
    ];
  });
}

function ofApplication({ status }: Application): Sync[] {
  const {
    history = [],
    operationState: { phase = '', startedAt, finishedAt, syncResult } = {},
  } = status;
  const syncs: Sync[] = history.map((entry, at) => ({
    id: `${entry.id} ${entry.deployedAt}`,
    startedAt: entry.deployStartedAt,
    endedAt: entry.deployedAt,
    commit: argoCommitOf(entry),
    differences: argoDifferences(history[at - 1], entry),
  }));
  // Argo CD's history holds only what succeeded.
  if (['Failed', 'Error'].includes(phase))
    syncs.push({
      id: `failed ${startedAt}`,
      startedAt,
      endedAt: finishedAt,
      failed: true,
      commit: syncResult && argoCommitOf(syncResult),
      differences: syncResult
        ? argoDifferences(history.at(-1), syncResult)
        : [],
    });
  return syncs.reverse();
}

export function repositoryOf(
  graph: ClusterGraph,
  root: Application | Kustomization,
): string | undefined {
  if (Kustomization.is(root))
    return graph.targetsOf(root, 'sourcedFrom').find(isFluxSource)?.spec.url;
  const sources = sourcesOf(root);
  return (sources.find(({ chart }) => !chart) ?? sources.at(0))?.repoURL;
}

/** Flux keeps one entry for each set of manifests and outcome, and moves it to the front when that comes again. */
function ofKustomization(graph: ClusterGraph, root: Kustomization): Sync[] {
  const { history = [], lastAppliedRevision } = root.status;
  const repository = repositoryOf(graph, root);
  if (history.length === 0)
    return lastAppliedRevision
      ? [
          {
            id: lastAppliedRevision,
            commit: commitOf(lastAppliedRevision, repository),
            differences: [],
          },
        ]
      : [];
  return history.flatMap(
    ({ firstReconciled, lastReconciledStatus, metadata }, at) => {
      const before = history.at(at + 1);
      const cameAgain =
        timeOf(firstReconciled) < timeOf(before?.lastReconciled);
      if (cameAgain && at > 0) return [];
      const [old, commit] = [before?.metadata, metadata].map(one =>
        commitOf(one?.revision, repository),
      );
      return {
        id: `${firstReconciled} ${lastReconciledStatus}${
          cameAgain ? ` after ${before?.lastReconciled}` : ''
        }`,
        endedAt: cameAgain ? undefined : firstReconciled,
        failed: lastReconciledStatus !== 'ReconciliationSucceeded' || undefined,
        commit,
        differences:
          old && commit
            ? change(
                'the revision',
                shortRevision(old.id),
                shortRevision(commit.id),
              )
            : [],
      };
    },
  );
}

/** Newest first, as far back as its status goes. */
export function syncsOf(
  graph: ClusterGraph,
  root: Application | Kustomization,
): Sync[] {
  return Application.is(root)
    ? ofApplication(root)
    : ofKustomization(graph, root);
}

/** What it last applied whole. */
export function appliedCommitOf(
  graph: ClusterGraph,
  root: Application | Kustomization,
): Commit | undefined {
  if (Kustomization.is(root))
    return commitOf(root.status.lastAppliedRevision, repositoryOf(graph, root));
  return root.status.sync?.status === 'Synced'
    ? wantedCommitOf(graph, root)
    : syncsOf(graph, root).find(({ failed }) => !failed)?.commit;
}

/** What it would apply now, as far as it has fetched. A release applies a chart, and no commit. */
export function wantedCommitOf(
  graph: ClusterGraph,
  root: GitOpsRoot,
): Commit | undefined {
  if (HelmRelease.is(root)) return undefined;
  if (Application.is(root))
    return argoCommitOf({
      ...root.status.sync,
      source: root.spec.source,
      sources: root.spec.sources,
    });
  const { lastAttemptedRevision, lastAppliedRevision } = root.status;
  const source = graph.targetsOf(root, 'sourcedFrom').find(isFluxSource);
  return commitOf(
    source?.status.artifact?.revision ??
      lastAttemptedRevision ??
      lastAppliedRevision,
    source?.spec.url,
  );
}
