import { ClusterRoleBinding } from '../cluster/kinds/core/RoleBinding';
import {
  isInGitOpsNamespace,
  seatOf,
  sitesOf,
  uniqueSites,
} from '../cluster/sitesOf';
import { Ref } from '../model/Ref';
import { Site } from '../model/Scope';
import { reachable } from '../model/util/collections';
import type { Draft } from './draft/Draft';
import type { StepPurpose } from './draft/Plan';
import { declareSteps } from './draft/declareSteps';
import { namespacesOf } from './draft/recordedNamespaces';

/** These only protect, look, or hurry what a controller would do anyway. A shared parent takes them far beyond the component. */
const HARMLESS: readonly StepPurpose[] = [
  'retain',
  'spare',
  'reserve',
  'unreserve',
  'keep-secret',
  'nudge',
  'wait',
  'prove-deleted',
];

const isRole = ({ group }: Ref) => group === ClusterRoleBinding.group;

function sitesOfTouched(draft: Draft, ref: Ref): Site[] {
  const { graph } = draft;
  const seat = seatOf(graph, ref);
  const sites = sitesOf(graph, ref);
  // A CRD or a webhook serves all of its cluster. A ClusterRole comes with many a chart, and serves only that.
  if (!seat.namespace) return sites.length > 0 || isRole(ref) ? sites : [seat];
  const isHub = sites.some(({ cluster }) => cluster !== seat.cluster);
  return isHub || !isInGitOpsNamespace(graph, ref) ? [...sites, seat] : sites;
}

function touchedBy(draft: Draft): Ref[] {
  const { graph, effects, request, steps, targets } = draft;
  const writes = declareSteps({ action: request.action, steps })
    .filter(({ purpose }) => !HARMLESS.includes(purpose))
    .flatMap(step => [
      step.ref,
      ...(step.verb === 'patch' && step.forNamespace
        ? [step.forNamespace]
        : []),
    ]);
  const users = request.target
    ? reachable(targets, one => graph.sourcesOf(one, 'sourcedFrom'))
    : targets;
  return [...users, ...effects.woken, ...effects.removal, ...writes].filter(
    ref => {
      const object = graph.find(ref);
      return !object || !effects.bookkeeping.has(object);
    },
  );
}

/** Where a plan takes effect, which says whose change policy applies. */
export function sitesTouched(draft: Draft): Site[] {
  const { graph, component, request } = draft;
  const touched = touchedBy(draft);
  const candidates: Site[][] = [
    touched.flatMap(ref => sitesOfTouched(draft, ref)),
    // With little or nothing left of a component, it is still about where that was.
    [component, request.decommissioned?.component]
      .flatMap(namespacesOf)
      .map(ref => seatOf(graph, ref)),
    touched.map(ref => seatOf(graph, ref)),
    draft.blockers.length > 0 ? [] : [{ cluster: graph.identity?.name ?? '' }],
  ];
  return uniqueSites(candidates.find(sites => sites.length > 0) ?? []);
}
