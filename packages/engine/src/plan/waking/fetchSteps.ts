import { commitOf, namedCommit } from '../../cluster/changes/commitOf';
import {
  type FluxSource,
  isFluxSource,
  isOnlyAddress,
} from '../../cluster/kinds/flux/FluxSource';
import {
  generatedChartOf,
  HelmRelease,
} from '../../cluster/kinds/flux/HelmRelease';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named, titled } from '../../cluster/kinds/named';
import { sitesOf } from '../../cluster/sitesOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { isInScope, Scope } from '../../model/Scope';
import { reachable } from '../../model/util/collections';
import { sentences } from '../../model/util/wording';
import { Draft, type DraftStep } from '../draft/Draft';
import { mayWriteTo } from '../draft/rights';
import { passesGuard } from '../guards/passesGuard';
import { type FluxObject, fluxPassSteps } from './fluxSteps';
import { noteNextPass, usersOfSource } from './noteNextPass';

/** A platform's repository feeds the whole cluster, whose volumes one reconcile should not set to Retain. */
const MAX_USERS = 10;

/** What it is made from, farthest first: a repository, and then a release's chart. */
function sourcesBehind(draft: Draft, object: FluxObject): FluxSource[] {
  const ref = sourceOf(object);
  if (ref) draft.wishRead(ref, ref.namespace, object);
  return [
    ...reachable<ClusterObject>([object], one =>
      draft.graph.targetsOf(one, 'sourcedFrom'),
    ),
  ]
    .slice(1)
    .filter(isFluxSource)
    .filter(source => !isOnlyAddress(source))
    .reverse();
}

function areGuardedOthers(
  { graph, request, targets }: Draft,
  users: readonly ClusterObject[],
): boolean {
  const reaches = (roots: readonly ClusterObject[], scope: Scope) =>
    roots
      .flatMap(root => sitesOf(graph, root))
      .some(({ cluster, namespace }) => isInScope(scope, cluster, namespace));
  return Boolean(
    request.guarded?.some(
      scope => reaches(users, scope) && !reaches(targets, scope),
    ),
  );
}

function whyNotFetch(
  draft: Draft,
  source: FluxSource,
  isOwnChart: boolean,
): string | undefined {
  if (source.spec.suspend) return 'it is suspended';
  if (!isOwnChart && !mayWriteTo(draft, source))
    return 'it is protected, or you are not one of its owners';
  const users = usersOfSource(draft.fork(), source);
  if (areGuardedOthers(draft, users))
    return 'it also feeds an environment with a stricter change policy';
  return users.length > MAX_USERS ||
    !passesGuard(draft, trial => noteNextPass(trial, source))
    ? 'that would also set others to work, whose data cannot be retained for it'
    : undefined;
}

/** Has the object's sources fetched, as far as that is the asker's to ask for. */
export function fetchSteps(draft: Draft, object: FluxObject): DraftStep[] {
  const chart = HelmRelease.is(object) && generatedChartOf(object);
  return sourcesBehind(draft, object).flatMap(source => {
    const isOwnChart = Boolean(chart && refKey(chart) === source.key);
    // A fetch that was confirmed is sent whatever is planned now, so the guard has to see all that it reaches.
    const reason =
      !draft.confirmed?.isPending('wake', source) &&
      whyNotFetch(draft, source, isOwnChart);
    if (reason) {
      const revision = source.status.artifact?.revision;
      draft.warn(
        'source-not-fetched',
        sentences(
          `${titled(source)} is not fetched first, because ${reason}.`,
          revision &&
            `What it last fetched is ${namedCommit(
              commitOf(revision, undefined) ?? { id: revision },
            )}.`,
        ),
        source,
      );
      return [];
    }
    if (isOwnChart) draft.effects.bookkeeping.add(source);
    noteNextPass(draft, source);
    return fluxPassSteps(draft, source, `Ask Flux to fetch ${named(source)}.`);
  });
}
