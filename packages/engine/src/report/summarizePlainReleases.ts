import type { RuleContext } from '../cluster/graph/RuleContext';
import { helmRunOf, statusOf } from '../cluster/helmRunOf';
import { helmRecords } from '../cluster/kinds/core/Secret';
import {
  coreOf,
  type PlainRelease,
  plainReleasesAmong,
} from '../cluster/plainReleasesIn';
import type { ClusterObject } from '../model/ClusterObject';
import type { ReleaseSummary } from '../model/ComponentReport';

const MAX_HISTORY = 5;

function stateOf(
  release: PlainRelease,
  context: RuleContext,
): Pick<ReleaseSummary, 'state' | 'detail'> | undefined {
  const run = helmRunOf(release, context);
  if (run?.status === 'uninstalling')
    return run.isInterrupted
      ? { state: 'frozen-uninstall', detail: 'An uninstall did not finish.' }
      : { state: 'uninstalling', detail: 'Helm has begun to uninstall it.' };
  if (run)
    return run.isInterrupted
      ? {
          state: 'pending-lock',
          detail: 'An interrupted Helm run has left it locked.',
        }
      : { state: 'progressing', detail: 'A Helm run has begun and not ended.' };
  const status = release.revisions[0] && statusOf(release.revisions[0]);
  if (status === 'failed')
    return { state: 'failed', detail: 'The last Helm run failed.' };
  return status === 'deployed'
    ? { state: 'ready', detail: 'Installed with plain Helm.' }
    : undefined;
}

/** Nothing for a release that is uninstalled, or whose records were not read. */
function summarize(
  release: PlainRelease,
  context: RuleContext,
): ReleaseSummary | undefined {
  const { name, namespace, revisions } = release;
  const state = stateOf(release, context);
  return (
    state && {
      ref: {
        group: helmRecords.group,
        kind: helmRecords.kind,
        namespace,
        name,
      },
      ...state,
      history: revisions.slice(0, MAX_HISTORY).map(revision => ({
        revision: revision.version,
        status: statusOf(revision),
        deployedAt: revision.secret.creationTimestamp,
      })),
    }
  );
}

export function summarizePlainReleases(
  members: ReadonlySet<ClusterObject>,
  context: RuleContext,
): ReleaseSummary[] {
  return plainReleasesAmong(context.graph, members)
    .filter(release => coreOf(release).some(object => members.has(object)))
    .flatMap(release => summarize(release, context) ?? []);
}
