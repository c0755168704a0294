import { randomUUID } from 'node:crypto';
import type { Plan, Snapshot } from 'reconciliation-health-engine';
import { ownersOf } from '../../entities/readEntityQuery';
import type { Mandate, StoredOperation } from '../store/StoredOperation';
import type { Admitted } from './Admission';
import type { Caller } from '../../access/Caller';
import { consentedTo } from './consentedTo';
import { graphOf } from './graphOf';
import type { FreshPlan } from './Planner';
import { homeUidsOf } from './recordInForce';

export function newOperation(
  caller: Caller,
  admitted: Admitted,
  fresh: FreshPlan,
): StoredOperation {
  const { asked, entity, unregister } = admitted;
  const { plan, needs, request, snapshot } = fresh;
  return {
    heading: {
      id: randomUUID(),
      action: plan.action,
      entityRef: asked.entityRef,
      cluster: asked.cluster,
      target: plan.target,
      startedBy: caller.name,
      startedAt: new Date().toISOString(),
      consentedTo: consentedTo(admitted, fresh),
      entityOwners: entity ? ownersOf(entity) : [],
    },
    mandate: {
      plan,
      request,
      needs,
      subject: subjectOf(admitted, fresh),
      namespaceUids: namespaceUidsOf(plan, snapshot),
      acknowledged: plan.unknownEffects.map(({ name }) => name),
      homeUids:
        plan.component &&
        homeUidsOf(graphOf(snapshot, request), plan.component),
      unregister: unregister?.unregistration,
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

function subjectOf(
  { earlier }: Admitted,
  { plan, snapshot }: FreshPlan,
): Mandate['subject'] {
  const ref =
    plan.target ??
    plan.component?.roots[0] ??
    plan.steps.find(step => step.verb === 'delete')?.ref;
  // Where nothing is left, the operation is about what the earlier one was about.
  if (!ref && earlier) return earlier.operation.mandate.subject;
  const subject = ref ?? plan.steps[0].ref;
  return {
    ...subject,
    apiVersion: snapshot.objects.find(({ uid }) => uid === subject.uid)
      ?.apiVersion,
  };
}

function namespaceUidsOf(plan: Plan, snapshot: Snapshot): string[] {
  const homes = new Set([
    ...[
      ...plan.steps.map(step => step.ref),
      ...plan.volumes.map(fate => fate.claim),
    ].map(ref => ref?.namespace),
    ...(plan.component?.namespaces ?? []),
  ]);
  return snapshot.objects.flatMap(({ group, kind, name, uid }) =>
    !group && kind === 'Namespace' && homes.has(name) && uid ? [uid] : [],
  );
}
