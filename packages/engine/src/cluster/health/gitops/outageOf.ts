import type { ClusterObject } from '../../../model/ClusterObject';
import { groupBy } from '../../../model/util/collections';
import { falseCondition } from '../../../model/util/conditions';
import { oncePerPair } from '../../../model/util/oncePer';
import { ageOf, hasLasted, latest, MINUTE } from '../../../model/util/time';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import type { RuleContext } from '../../graph/RuleContext';
import { Application } from '../../kinds/argo/Application';
import { isOnlyAddress } from '../../kinds/flux/FluxSource';
import {
  type Controller,
  controllerOf,
  type ControllerWorkload,
  workloadsOf,
} from './controllerOf';
import {
  lastLookAt,
  type Neglect,
  neglectOf,
  QUEUE_GRACE,
  UNKNOWN_PERIOD_LIMIT,
} from './neglectOf';
import { isSuspended, type Reconciled, reconciledIn } from './Reconciled';

/** For a controller without a ready pod. */
const RESTART_GRACE = 5 * MINUTE;

/** A controller does not look at an object. */
export interface Outage {
  controller: Controller;
  workloads: ControllerWorkload[];
  /**
   * - `stopped`: the controller looks at nothing.
   * - `skipping`: it looks at others, and not at this one.
   * - `unready`: it has no ready pod, which may be only a restart.
   * - `unproven`: the status is old, and the controller may only refresh rarely.
   */
  state: 'stopped' | 'skipping' | 'unready' | 'unproven';
  /** The object that proves it, with how. Without one, the workloads do. */
  witness?: { object: Reconciled; neglect: Neglect };
  since?: string;
}

function hasController(object: Reconciled): boolean {
  return !isOnlyAddress(object) && !isSuspended(object);
}

function stateOfWorkloads(
  workloads: ControllerWorkload[],
  at: number,
): Pick<Outage, 'state' | 'since'> | undefined {
  if (
    workloads.length === 0 ||
    workloads.some(({ status }) => status.readyReplicas)
  )
    return undefined;
  const wanted = workloads.filter(({ spec }) => spec.replicas !== 0);
  const times = wanted.map(
    workload => falseCondition(workload, 'Available')?.lastTransitionTime,
  );
  return times.every(time => ageOf(time, at) > RESTART_GRACE)
    ? { state: 'stopped', since: latest(times) }
    : { state: 'unready' };
}

/** Argo CD shares its work out by destination, so a sign of life counts only within one. */
function shareOf(object: Reconciled): string {
  const { server, name } = Application.is(object)
    ? object.spec.destination ?? {}
    : { server: undefined, name: undefined };
  return `${controllerOf(object).id} ${server ?? name ?? ''}`;
}

function outagesAmong(
  objects: Reconciled[],
  graph: ClusterGraph,
  context: RuleContext,
): [Reconciled, Outage][] {
  const at = context.observations.readAt?.getTime() ?? context.now;
  const controller = controllerOf(objects[0]);
  const workloads = workloadsOf(controller, graph).filter(workload =>
    graph.wasRead(workload, workload.namespace),
  );
  const lastLook = latest(objects.map(lastLookAt));
  const witnesses = objects.flatMap(object => {
    const neglect = neglectOf(object, context, at);
    return neglect ? [{ object, neglect }] : [];
  });
  const down = hasLasted(lastLook, RESTART_GRACE, at)
    ? stateOfWorkloads(workloads, at)
    : undefined;
  const proof = witnesses.find(({ neglect }) =>
    hasLasted(
      lastLook,
      neglect.isGuess ? UNKNOWN_PERIOD_LIMIT : QUEUE_GRACE,
      at,
    ),
  );

  const shared = { controller, workloads };
  const whole: Outage | undefined = proof
    ? {
        ...shared,
        state: 'stopped',
        witness: proof,
        since: down?.since ?? latest([proof.neglect.since, lastLook]),
      }
    : down && { ...shared, ...down };
  if (whole) return objects.map(object => [object, whole]);
  return witnesses.map(witness => [
    witness.object,
    {
      ...shared,
      state: witness.neglect.isGuess ? 'unproven' : 'skipping',
      witness,
      since: witness.neglect.since,
    },
  ]);
}

const outagesIn = oncePerPair((context: RuleContext, graph: ClusterGraph) => {
  // A broken watch leaves its last copy in the snapshot, which ages through no fault of the controller.
  const objects = reconciledIn(graph).filter(
    object => hasController(object) && graph.wasRead(object, object.namespace),
  );
  return new Map<ClusterObject, Outage>(
    [...groupBy(objects, shareOf).values()].flatMap(share =>
      outagesAmong(share, graph, context),
    ),
  );
});

export function outageOf(
  object: ClusterObject,
  context: RuleContext,
): Outage | undefined {
  return outagesIn(context, context.graph.of(object)).get(object);
}

/** For the `waitsOn` of a problem that a stopped controller would explain: the object itself, which then has that problem too. */
export function ifUnattended(
  object: ClusterObject,
  context: RuleContext,
): ClusterObject[] {
  const outage = outageOf(object, context);
  return outage && outage.state !== 'unproven' ? [object] : [];
}
