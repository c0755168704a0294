import { argoSyncOptionsOf } from '../../cluster/cascade';
import {
  Application,
  isFrozen,
  sourcesOf,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, type Ref, refKey } from '../../model/Ref';
import { conditionOf } from '../../model/util/conditions';
import { code, excerpt, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

/** A commit, or a version that is no range. */
const PINNED = /^(?:[0-9a-f]{7,40}|v?\d+\.\d+\.\d+(?:[-+][\w.-]+)?)$/;

/** Meanwhile everything looks to Argo CD as if it were to be pruned. */
export function cannotRenderGit(parent: ClusterObject): boolean {
  return (
    Application.is(parent) &&
    (parent.status.sync?.status === 'Unknown' ||
      conditionOf(parent, 'ComparisonError') !== undefined)
  );
}

/** Why a change in Git would not show in what this parent lists, as things stand. */
export function whyArgoWouldMissTheChange(
  parent: Application,
): string | undefined {
  if (isFrozen(parent))
    return `it is marked ${code('argocd.argoproj.io/skip-reconcile')}`;
  if (cannotRenderGit(parent)) {
    const error = parent.status.conditions?.find(({ type }) =>
      type?.endsWith('Error'),
    );
    return `it cannot compare with Git: ${excerpt(
      error?.message ?? 'Argo CD gives no reason',
    )}`;
  }
  const pins = sourcesOf(parent).map(
    ({ targetRevision = '' }) => targetRevision,
  );
  return pins.length > 0 && pins.every(pin => PINNED.test(pin))
    ? `it is pinned to ${listed(pins.map(code))}`
    : undefined;
}

/** A retry stays on the revision that it began with, and applies what Git has dropped since. */
export function retriesEarlierRevision(parent: ClusterObject): boolean {
  return (
    Application.is(parent) &&
    Boolean(
      parent.spec.operation && parent.status.operationState?.retryCount,
    ) &&
    parent.status.sync?.isOfLastSync === false
  );
}

function isAllThatItHas({ status }: Application, members: Ref[]): boolean {
  const keys = new Set(members.map(keyWithinCluster));
  return (status.resources ?? []).every(
    ({ group = '', kind = '', namespace, name = '', requiresPruning }) =>
      requiresPruning || keys.has(refKey({ group, kind, namespace, name })),
  );
}

function whyItWouldNotPrune(
  { graph }: Draft,
  parent: Application,
  members: Ref[],
): string | undefined {
  const { automated, syncOptions = [] } = parent.spec.syncPolicy ?? {};
  if (!syncsAutomatically(parent)) return 'it does not sync by itself';
  if (!automated?.prune) return 'its automatic sync does not prune';
  const option = members
    .flatMap(ref => graph.find(ref) ?? [])
    .map(member =>
      [...argoSyncOptionsOf(member), ...syncOptions].find(one =>
        one.startsWith('Prune='),
      ),
    )
    .find(one => one === 'Prune=false' || one === 'Prune=confirm');
  if (option) return `${code(option)} applies`;
  return !automated.allowEmpty && isAllThatItHas(parent, members)
    ? `it would be left empty, and ${code('allowEmpty')} is not set`
    : undefined;
}

/** Such a parent still shows what has left Git, so the wait ends. It only leaves the removal to us. */
export function warnOfPruning(
  draft: Draft,
  parent: Application,
  members: Ref[],
): void {
  const names = listed(members.map(named));
  const why = whyItWouldNotPrune(draft, parent, members);
  if (why)
    draft.warn(
      'parent-does-not-prune',
      `${titled(
        parent,
      )} will not prune ${names}, because ${why}. The operation does not wait for that: it goes on once Argo CD shows that Git has dropped it.`,
      parent,
    );
  if (
    isAllThatItHas(parent, members) &&
    sourcesOf(parent).some(one => one.path)
  )
    draft.warn(
      'parent-left-empty',
      `${titled(
        parent,
      )} holds nothing but ${names}. Leave a file in its folder: without the folder Argo CD cannot compare with Git, and the wait would not end.`,
      parent,
    );
}
