import { namedCommit } from '../../cluster/changes/commitOf';
import { releaseDifferences } from '../../cluster/changes/releaseDifferences';
import {
  type Revision,
  revisionsOf,
  startOf,
} from '../../cluster/changes/revisionsOf';
import { syncsOf } from '../../cluster/changes/syncsOf';
import { templateDifferences } from '../../cluster/changes/templateDifferences';
import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import { helmRecords } from '../../cluster/kinds/core/Secret';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import {
  type HistoryEntry,
  historyOf,
} from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import {
  isRolling,
  type Rolling,
} from '../../cluster/kinds/workloads/workloadKinds';
import {
  coreOf,
  type PlainRelease,
  plainReleasesAmong,
  releaseNamed,
} from '../../cluster/plainReleasesIn';
import { EvaluationView } from '../../diagnose/EvaluationView';
import type { Change } from '../../model/Change';
import type { ClusterObject } from '../../model/ClusterObject';
import { type Ref, refKey, toRef } from '../../model/Ref';

function describeRollout(
  workload: Rolling,
  revision: Revision,
  before: Revision | undefined,
  isReused: boolean,
) {
  const differences = before
    ? templateDifferences(before.template, revision.template)
    : [];
  const isRestart =
    before &&
    differences.length === 0 &&
    before.template.digests?.restartedAt !==
      revision.template.digests?.restartedAt;
  const what =
    (isReused && 'went back to an earlier template, as') ||
    (isRestart && 'was restarted, as') ||
    'began the rollout of';
  return {
    summary: `${titled(workload)} ${what} revision ${revision.number}.`,
    differences,
  };
}

function rolloutsOf(workload: Rolling, graph: ClusterGraph): Change[] {
  const revisions = revisionsOf(graph, workload);
  return revisions.flatMap((revision, index) => {
    const at = startOf(revision, revisions);
    // Its controller has yet to number it, or nothing says when it came back.
    if (revision.number === 0 || (!at && index > 0)) return [];
    const before = revisions.at(index + 1);
    return {
      id: `${workload.uid} ${revision.number}`,
      type: 'rollout',
      ref: toRef(workload),
      at,
      // Where the one before has been used again since, what it was is no longer known.
      ...describeRollout(
        workload,
        revision,
        before?.number === revision.number - 1 || !at ? before : undefined,
        !at,
      ),
    };
  });
}

function helmChange(
  ref: Ref,
  name: string,
  { version, status, lastDeployed }: HistoryEntry,
): Change[] {
  const failed = status === 'failed';
  if (!failed && status !== 'deployed' && status !== 'superseded') return [];
  const summary = `Revision ${version} of ${name} ${
    failed ? 'failed' : 'was deployed'
  }.`;
  // A release that was installed anew counts from 1 again.
  return [
    {
      id: `${refKey(ref)} ${version} ${lastDeployed}`,
      type: 'helm',
      ref,
      at: lastDeployed,
      failed: failed || undefined,
      summary,
      differences: [],
    },
  ];
}

function upgradesOf(release: HelmRelease): Change[] {
  const history = historyOf(release);
  return history.flatMap((entry, index) =>
    helmChange(toRef(release), named(release), entry).map(one => ({
      ...one,
      differences: history[index + 1]
        ? releaseDifferences(history[index + 1], entry)
        : [],
    })),
  );
}

function plainUpgradesOf(release: PlainRelease): Change[] {
  const { name, namespace, revisions } = release;
  const ref = {
    group: helmRecords.group,
    kind: helmRecords.kind,
    namespace,
    name,
  };
  return revisions.flatMap(({ version, status, secret }) =>
    helmChange(ref, releaseNamed(release), {
      version,
      status,
      lastDeployed: secret.creationTimestamp,
    }),
  );
}

function syncChangesOf(
  root: Application | Kustomization,
  graph: ClusterGraph,
): Change[] {
  return syncsOf(graph, root).map(
    ({ id, endedAt, failed, commit, differences }) => ({
      id: `${root.uid} ${id}`,
      type: 'sync',
      ref: toRef(root),
      at: endedAt,
      failed,
      summary: `${titled(root)} ${failed ? 'failed to sync' : 'synced'}${
        commit ? ` ${namedCommit(commit)}` : ''
      }.`,
      differences,
      commit,
    }),
  );
}

/**
 * The changes to a component that its cluster still shows.
 * @public
 */
export function changesOf(
  { context: { graph } }: Pick<EvaluationView, 'context'>,
  members: Iterable<ClusterObject>,
): Change[] {
  const own = new Set([...members].filter(({ cluster }) => !cluster));
  return [
    ...[...own].flatMap(member => {
      if (isRolling(member)) return rolloutsOf(member, graph);
      if (HelmRelease.is(member)) return upgradesOf(member);
      return Application.is(member) || Kustomization.is(member)
        ? syncChangesOf(member, graph)
        : [];
    }),
    ...plainReleasesAmong(graph, own)
      .filter(release => coreOf(release).some(object => own.has(object)))
      .flatMap(plainUpgradesOf),
  ];
}
