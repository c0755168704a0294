import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import {
  makePlan,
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
  return { ...makePlan(snapshot, request, now), request };
}
