import { consentingOwners } from 'reconciliation-health-engine';
import type { Admitted } from './Admission';
import { graphOf } from './graphOf';
import { planAdmitted } from './planAdmitted';
import type { FreshPlan } from './Planner';

/** Who else could have made this plan: each owner whose consent is enough, or else the asker's owners together. */
export function consentedTo(
  { request, earlier }: Admitted,
  { plan, snapshot }: FreshPlan,
): string[][] {
  const graph = graphOf(snapshot, request);
  const readers = earlier?.operation.heading.consentedTo;
  const named = new Set([
    ...[
      ...(plan.target ? [plan.target] : []),
      ...plan.removes,
      ...(plan.mayRemove ?? []),
      ...plan.steps.map(step => step.ref),
      ...(plan.component?.roots ?? []),
    ].flatMap(ref => {
      const object = graph.find(ref);
      return object ? consentingOwners(graph, object) : [];
    }),
    ...(readers?.flat() ?? []),
  ]);
  const together =
    request.asker?.ownershipRefs.filter(ref => named.has(ref)) ?? [];
  const candidates = [
    ...[...named].map(owner => [owner]),
    ...(together.length > 1 ? [together] : []),
  ];
  return candidates.filter(
    ownershipRefs =>
      // Once the objects have gone, the earlier record is all that speaks for the cluster.
      (readers?.some(refs => refs.every(ref => ownershipRefs.includes(ref))) ??
        true) &&
      !planAdmitted(snapshot, {
        earlier,
        request: { ...request, asker: { ownershipRefs, isAdmin: false } },
      }).refusal,
  );
}
