import { argoSyncOptionsOf } from '../../cluster/cascade';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import {
  isSuspended,
  type Reconciled,
} from '../../cluster/health/gitops/Reconciled';
import { Application } from '../../cluster/kinds/argo/Application';
import {
  type FluxSource,
  fluxSourceKinds,
  isFluxSource,
} from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef } from '../../model/Ref';
import { reachable, unique } from '../../model/util/collections';
import { conditionOf } from '../../model/util/conditions';
import { code, listed } from '../../model/util/wording';
import { cannotRenderGit } from '../component/argoParents';
import { Draft } from '../draft/Draft';
import { addToRemoval } from '../removal/addToRemoval';
import { storedReleaseOf } from '../removal/storedReleaseOf';
import { wake } from '../removal/wake';
import { notePrediction } from './notePrediction';

function noteSync(
  draft: Draft,
  application: Application,
  prunes: boolean,
): void {
  const { resources = [], operationState } = application.status;
  const hooks = (operationState?.syncResult?.resources ?? []).filter(
    ({ hookType }) => hookType,
  );
  // After a refresh they belong to the sync that is under way, which Argo CD would have run by itself.
  if (
    !draft.confirmed &&
    (hooks.length > 0 || resources.some(({ hook }) => hook))
  )
    draft.cannotForesee(
      `${formatRef(application)} hooks`,
      `A sync of ${named(
        application,
      )} runs its hooks again. What they do is not known.`,
    );

  const options = [
    application,
    ...draft.graph.targetsOf(application, 'manages'),
  ]
    .flatMap(one =>
      Application.is(one) && one === application
        ? one.spec.syncPolicy?.syncOptions ?? []
        : argoSyncOptionsOf(one),
    )
    .filter(option => /^(?:Replace|Force)=true$/.test(option));
  if (options.length > 0)
    draft.warn(
      'may-replace',
      `${listed(
        unique(options).map(code),
      )} applies, so a sync can delete objects and create them again.`,
      application,
    );

  const destination = draft.graph.destinationOf(application);
  const leftovers = resources
    .filter(({ requiresPruning, hook }) => requiresPruning && !hook)
    .flatMap(
      ({ group = '', kind = '', namespace, name = '' }) =>
        destination?.find({ group, kind, namespace, name }) ?? [],
    )
    .filter(object => !argoSyncOptionsOf(object).includes('Prune=false'));
  if (leftovers.length === 0 || draft.confirmed || cannotRenderGit(application))
    return;
  if (prunes) addToRemoval(draft, leftovers, 'may go');
  draft.warn(
    prunes ? 'may-prune' : 'not-pruned',
    `Git no longer has ${listed(leftovers.map(named))}. ${
      prunes ? 'The sync removes' : 'The sync does not remove'
    } what Git has dropped.`,
    application,
  );
}

/** Flux holds back what depends on an object that is behind, and lets it go once that object is ready. */
function wakeWithDependants(draft: Draft, root: ClusterObject): void {
  if (Application.is(root)) {
    wake(draft, root);
    return;
  }
  draft.wishRead(root, undefined, root);
  const [, ...dependants] = reachable([root], one =>
    draft.graph
      .sourcesOf(one, 'dependsOn')
      .filter(
        other =>
          isGitOpsRoot(other) &&
          !isSuspended(other) &&
          conditionOf(other, 'Ready')?.reason === 'DependencyNotReady',
      ),
  );
  for (const one of [root, ...dependants]) {
    wake(draft, one);
    draft.effects.woken.add(one);
  }
  for (const one of dependants)
    draft.warn(
      'wakes-dependant',
      `${titled(
        one,
      )} waits for a dependency, and can then apply its own source, and prune.`,
      one,
    );
}

/** Notes the effects of setting a GitOps object's controller to work. What a source feeds is set to work with it. */
export function noteNextPass(
  draft: Draft,
  object: Reconciled,
  { prunes = false } = {},
): void {
  if (isFluxSource(object)) {
    for (const user of usersOfSource(draft, object))
      wakeWithDependants(draft, user);
    return;
  }
  wakeWithDependants(draft, object);
  if (Application.is(object)) noteSync(draft, object, prunes);
  else if (Kustomization.is(object)) {
    if (object.spec.prune)
      draft.warn(
        'may-prune',
        `${titled(object)} removes whatever its source has dropped.`,
        object,
      );
  } else if (!draft.confirmed) {
    // Once the pass has begun, Helm's records tell of that pass, and no longer of the next.
    const stored = storedReleaseOf(draft, object);
    if (stored) notePrediction(draft, object, stored);
  }
}

/** The releases and Kustomizations that a new revision of a source sets to work. */
export function usersOfSource(
  draft: Draft,
  source: FluxSource,
): ClusterObject[] {
  for (const kind of [HelmRelease, Kustomization, ...fluxSourceKinds])
    draft.requireRead(kind, undefined, source);
  return [
    ...reachable<ClusterObject>([source], one =>
      draft.graph.sourcesOf(one, 'sourcedFrom'),
    ),
  ].filter(one => isGitOpsRoot(one) && !isSuspended(one));
}
