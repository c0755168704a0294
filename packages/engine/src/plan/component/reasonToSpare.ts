import {
  argoSyncOptionsOf,
  isSparedByArgo,
  isSparedByKustomize,
} from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { fluxManagersOf } from '../../cluster/graph/tracking';
import { manifestOf } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named } from '../../cluster/kinds/named';
import { Service } from '../../cluster/kinds/serving/Service';
import { dataRecordFor } from '../../cluster/retainedDataIn';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { counted, listed } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { hasConsent } from '../draft/rights';
import { isKeptForFlux } from './keepFluxAccess';
import { neighboursUsing } from './neighboursUsing';

/** An object's own mark still counts once its parent has gone. */
function hasOptedOut(graph: ClusterGraph, object: ClusterObject): boolean {
  const managers = graph.sourcesOf(object, 'manages');
  return (
    argoSyncOptionsOf(object).includes('Delete=false') ||
    managers.some(
      manager => Application.is(manager) && isSparedByArgo(manager, object),
    ) ||
    (isSparedByKustomize(object) &&
      [...managers, ...fluxManagersOf(object)].some(
        ({ kind }) => kind === Kustomization.kind,
      ))
  );
}

/** Only the stored manifest decides what Helm removes, but what Helm leaves on purpose we must leave too. */
function isKeptByRelease(graph: ClusterGraph, object: ClusterObject): boolean {
  return graph
    .sourcesOf(object, 'manages')
    .filter(HelmRelease.is)
    .some(release =>
      manifestOf(storedRevisionsOf(graph, release)[0])?.objects.some(
        ({ kept, kind, name }) =>
          kept && kind === object.kind && name === object.name,
      ),
    );
}

/** Why one of a component's own objects stays, if it does. */
export function reasonToSpare(
  draft: Draft,
  object: ClusterObject,
  own: ReadonlySet<ClusterObject>,
): string | undefined {
  const { graph, context, confirmed } = draft;
  if (object.deletionTimestamp) return undefined;
  if ([Namespace, AppProject].some(kind => kind.is(object)))
    return 'It is left for `finalize`.';
  if (outlastsDecommission(object) || dataRecordFor(object, context))
    return 'Objects of its kind can hold data, and are never removed with a component.';
  if (hasOptedOut(graph, object) && !isKeptForFlux(object))
    return 'It is marked to be kept when its GitOps parent is deleted.';
  if (isKeptByRelease(graph, object)) return 'Its chart tells Helm to keep it.';
  const users = neighboursUsing(graph, object, own, confirmed?.plan.removes);
  if (users.length === 0) return undefined;
  const caveat = Service.is(object)
    ? " The component's pods behind it still go."
    : '';
  return `It is still used by ${listUsers(draft, users)}.${caveat}`;
}

/** Those that are not the asker's are counted. The dependents name the ones that the asker may see. */
export function listUsers(
  draft: Draft,
  users: readonly ClusterObject[],
): string {
  const own = users.filter(user => hasConsent(draft, user));
  const others = users.length - own.length;
  return listed([
    ...own.map(named),
    ...(others > 0 ? [`${counted(others, 'object')} of other owners`] : []),
  ]);
}
