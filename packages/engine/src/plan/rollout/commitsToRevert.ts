import { namedCommit } from '../../cluster/changes/commitOf';
import type { Revision } from '../../cluster/changes/revisionsOf';
import {
  repositoryOf,
  type Sync,
  syncsOf,
  wantedCommitOf,
} from '../../cluster/changes/syncsOf';
import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { GitOpsRoot } from '../../cluster/graph/destinations';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { Commit } from '../../model/Change';
import { uniqueBy } from '../../model/util/collections';
import { timeOf } from '../../model/util/time';
import { code, listed } from '../../model/util/wording';

/** The sync during which a revision was made. One that failed, or still runs, has left no entry. */
function syncBehind(
  syncs: readonly Sync[],
  createdAt: string | undefined,
): Sync | undefined {
  const sync = createdAt
    ? syncs.findLast(({ endedAt }) => timeOf(endedAt) >= timeOf(createdAt))
    : undefined;
  return timeOf(sync?.startedAt) <= timeOf(createdAt) ? sync : undefined;
}

/** What to change in Git, in place of a rollback. `unwanted` are the revisions since the `good` one, newest first. */
export function commitsToRevert(
  graph: ClusterGraph,
  root: GitOpsRoot,
  { good, unwanted }: { good: Revision; unwanted: readonly Revision[] },
): { advice: string; commits: Commit[] } {
  const applier = HelmRelease.is(root)
    ? verifiedOwnersOf(graph, root).find(
        one => Application.is(one) || Kustomization.is(one),
      )
    : root;
  const release =
    HelmRelease.is(root) &&
    `Put back the chart version and the values of ${named(root)}.`;
  const newest = applier && wantedCommitOf(graph, applier);
  if (!applier || !newest)
    return { advice: release || 'Revert the change in Git.', commits: [] };

  const repository = repositoryOf(graph, applier);
  const where = repository ? ` in ${code(repository)}` : '';
  if (release)
    return {
      advice: `${release} ${titled(applier)} applies it from ${namedCommit(
        newest,
      )}${where}.`,
      commits: [newest],
    };
  const syncs = syncsOf(graph, applier);
  const goodSince = good.holder.creationTimestamp;
  // Times are in whole seconds, so the sync of the good revision could pass for a later one's.
  const goodSync = syncBehind(syncs, goodSince);
  const later = goodSync ? syncs.slice(0, syncs.indexOf(goodSync)) : syncs;
  const behind = unwanted.map(({ holder: { creationTimestamp } }) =>
    timeOf(creationTimestamp) < timeOf(goodSince)
      ? undefined
      : syncBehind(later, creationTimestamp),
  );
  const commits = uniqueBy(
    behind.map(sync => sync?.commit ?? newest),
    ({ id }) => id,
  );
  const oldest = behind.at(-1);
  const lastGood = (oldest ? syncs[syncs.indexOf(oldest) + 1] : goodSync)
    ?.commit;
  const doubt = Application.is(applier)
    ? 'A sync can bring several commits'
    : 'Flux records only the newest commit with the same manifests';
  return {
    advice: `Revert ${listed(
      commits.map(namedCommit),
    )}${where}. ${doubt}, so the change may be in an earlier one${
      lastGood ? `, after ${namedCommit(lastGood)}` : ''
    }.`,
    commits,
  };
}
