import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import {
  consentingOwners,
  formatRef,
  makePlan,
  type PlanNote,
  type PlanRequest,
  type PlanResult,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { Admitted } from './Admission';
import { graphOf } from './graphOf';
import { recordInForce } from './recordInForce';

/** The engine's plan, with the request that it answers. Does no I/O. */
export function planAdmitted(
  snapshot: Snapshot,
  { request: asked, earlier }: Pick<Admitted, 'request' | 'earlier'>,
): PlanResult & { request: PlanRequest } {
  const now = new Date();
  if (!takesWholeEntity(asked.action))
    return { ...makePlan(snapshot, asked, now), request: asked };

  const graph = graphOf(snapshot, asked);
  const request = {
    ...asked,
    decommissioned: earlier && recordInForce(graph, earlier, asked),
  };
  const result = makePlan(snapshot, request, now);

  // The engine asks consent for what is written to, and a plan that only checks again writes to nothing.
  const { isAdmin, ownershipRefs = [] } = request.asker ?? {};
  const foreign = result.plan.component?.roots.find(ref => {
    const root = graph.find(ref);
    return (
      !isAdmin &&
      root &&
      !consentingOwners(graph, root).some(owner =>
        ownershipRefs.includes(owner),
      )
    );
  });
  const refusal: PlanNote | undefined = foreign && {
    code: 'no-consent',
    message: `The cluster has not consented to you acting on \`${formatRef(
      foreign,
    )}\`. Its administrators can name one of your groups in the annotation \`reconciliation-health/owners\` on it.`,
  };
  return { ...result, refusal: result.refusal ?? refusal, request };
}
