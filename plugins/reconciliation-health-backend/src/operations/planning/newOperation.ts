import {
  isDataAction,
  partOf,
} from 'backstage-plugin-reconciliation-health-common';
import { randomUUID } from 'node:crypto';
import {
  namespacesOf,
  type Plan,
  refKey,
  type Snapshot,
} from 'reconciliation-health-engine';
import { ownersOf } from '../../entities/readEntityQuery';
import type { StoredOperation } from '../store/StoredOperation';
import { sweepOf } from '../store/Sweep';
import type { Admitted } from './Admission';
import type { Caller } from '../../access/Caller';
import { consentedTo } from './consentedTo';
import { graphOf } from './graphOf';
import { namespaceOf } from './namespaceOf';
import { objectsIn } from './objectsIn';
import type { FreshPlan } from './Planner';
import { homeUidsOf } from './recordInForce';
import { subjectsOf } from './subjectsOf';

export function newOperation(
  caller: Caller,
  admitted: Admitted,
  fresh: FreshPlan,
  reason?: string,
): StoredOperation {
  const { asked, entity, entityClusters, unregister } = admitted;
  const { plan, needs, request, snapshot } = fresh;
  return {
    heading: {
      id: randomUUID(),
      action: plan.action,
      entityRef: asked.entityRef,
      cluster: asked.cluster,
      otherClusters: plan.otherClusters,
      target: plan.target,
      origin: isDataAction(plan.action) ? plan.volumes[0]?.origin : undefined,
      part: partOf(request.options),
      startedBy: caller.name,
      startedAt: new Date().toISOString(),
      reason,
      environments: plan.policy?.environments,
      consentedTo: consentedTo(admitted, fresh),
      entityOwners: entity ? ownersOf(entity) : [],
    },
    mandate: {
      plan,
      request,
      needs,
      sweep: sweepOf(snapshot),
      ...subjectsOf(admitted, fresh),
      entityClusters,
      namespaceUids: namespaceUidsOf(plan, snapshot),
      acknowledged: plan.unknownEffects.map(({ name }) => name),
      dependents: fresh.dependents,
      homeUids:
        plan.component &&
        homeUidsOf(graphOf(snapshot, request), plan.component),
      unregister: unregister?.unregistration,
      sites: fresh.sites,
    },
    progress: {
      steps: plan.steps.map(() => ({ state: 'pending' })),
      saved: [],
      findings: [],
      alarms: [],
    },
    copies: {},
  };
}

function namespaceUidsOf(plan: Plan, snapshot: Snapshot): string[] {
  const housed = [
    ...plan.steps.map(step => step.ref),
    ...plan.volumes.flatMap(fate => fate.claim ?? []),
  ];
  const homes = new Set(
    [
      ...housed.flatMap(ref => namespaceOf(ref) ?? []),
      ...namespacesOf(plan.component),
    ].map(refKey),
  );
  return objectsIn(snapshot).flatMap(({ key, uid }) =>
    homes.has(key) && uid ? [uid] : [],
  );
}
