import {
  consentingOwners,
  evaluate,
  makePlan,
  type Plan,
  type PlanRequest,
  type Snapshot,
} from 'reconciliation-health-engine';

/** Who else could have made this plan: each owner whose consent is enough, or else the asker's owners together. */
export function consentedTo(
  snapshot: Snapshot,
  request: PlanRequest,
  plan: Plan,
): string[][] {
  const now = new Date();
  const { graph } = evaluate(snapshot, { now }).context;
  const named = new Set(
    [...plan.removes, ...plan.steps.map(step => step.ref)].flatMap(ref => {
      const object = graph.find(ref);
      return object ? consentingOwners(graph, object) : [];
    }),
  );
  const together =
    request.asker?.ownershipRefs.filter(ref => named.has(ref)) ?? [];
  const candidates = [
    ...[...named].map(owner => [owner]),
    ...(together.length > 1 ? [together] : []),
  ];
  return candidates.filter(
    ownershipRefs =>
      !makePlan(
        snapshot,
        { ...request, asker: { ownershipRefs, isAdmin: false } },
        now,
      ).refusal,
  );
}
