import type { ClusterObject } from '../../../model/ClusterObject';
import { falseCondition } from '../../../model/util/conditions';
import { oncePerName } from '../../../model/util/oncePer';
import { hasLasted, isOlder, latest, MINUTE } from '../../../model/util/time';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import type { RuleContext } from '../../graph/RuleContext';
import { contextOf } from '../../graph/contextOf';
import { defineIndex } from '../../graph/defineIndex';
import { defineSurveyInContext } from '../../graph/defineSurvey';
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
import {
  isReconciled,
  isSuspended,
  reconciledKinds,
  type Reconciled,
} from './Reconciled';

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
  return times.every(time => isOlder(time, RESTART_GRACE, at))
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

/** A broken watch leaves its last copy in the snapshot, which ages through no fault of the controller. */
function isAttended(object: Reconciled, graph: ClusterGraph): boolean {
  return hasController(object) && graph.wasRead(object, object.namespace);
}

function readAtOf({ observations, now }: RuleContext): number {
  return observations.readAt?.getTime() ?? now;
}

const byShare = defineIndex(shareOf, reconciledKinds);

const witnessesIn = defineSurveyInContext({
  name: 'neglected-objects',
  kinds: reconciledKinds,
  look(object, context) {
    const neglect =
      isAttended(object, context.graph) &&
      neglectOf(object, context, readAtOf(context));
    return neglect
      ? { names: [shareOf(object)], value: { object, neglect } }
      : undefined;
  },
});

/** Files a share under each of these times within which its controller has looked at something. */
const signsOfLifeIn = defineSurveyInContext({
  name: 'signs-of-life',
  kinds: reconciledKinds,
  look(object, context) {
    if (!isAttended(object, context.graph)) return undefined;
    const names = [RESTART_GRACE, QUEUE_GRACE, UNKNOWN_PERIOD_LIMIT]
      .filter(time => !hasLasted(lastLookAt(object), time, readAtOf(context)))
      .map(time => `${time} ${shareOf(object)}`);
    return { names, value: {} };
  },
});

/** What holds for all the objects of a share. It reads them all only once their controller has fallen silent. */
const stateOfShare = oncePerName(
  (_: RuleContext, object: Reconciled) => shareOf(object),
  (context, object) => {
    const { graph } = context;
    const [share, controller] = [shareOf(object), controllerOf(object)];
    const workloads = workloadsOf(controller, graph).filter(workload =>
      graph.wasRead(workload, workload.namespace),
    );
    const shared = { controller, workloads };
    const isSilentFor = (time: number) =>
      !signsOfLifeIn(context).has(`${time} ${share}`);
    const unready = stateOfWorkloads(workloads, readAtOf(context));
    const down = unready && isSilentFor(RESTART_GRACE) ? unready : undefined;
    const proof =
      witnessesIn(context).has(share) &&
      isSilentFor(QUEUE_GRACE) &&
      witnessesIn(context)
        .get(share)
        .find(
          ({ value }) =>
            !value.neglect.isGuess || isSilentFor(UNKNOWN_PERIOD_LIMIT),
        )?.value;
    if (!proof) return { shared, whole: down && { ...shared, ...down } };
    const looks = byShare(graph, share)
      .filter(one => isAttended(one, graph))
      .map(lastLookAt);
    const whole: Outage = {
      ...shared,
      state: 'stopped',
      witness: proof,
      since: down?.since ?? latest([proof.neglect.since, ...looks]),
    };
    return { shared, whole };
  },
);

export function outageOf(
  object: ClusterObject,
  asked: RuleContext,
): Outage | undefined {
  const context = contextOf(asked, object);
  if (!isReconciled(object) || !isAttended(object, context.graph))
    return undefined;
  const { shared, whole } = stateOfShare(context, object);
  const neglect = whole
    ? undefined
    : neglectOf(object, context, readAtOf(context));
  return neglect
    ? {
        ...shared,
        state: neglect.isGuess ? 'unproven' : 'skipping',
        witness: { object, neglect },
        since: neglect.since,
      }
    : whole;
}

/** For the `waitsOn` of a problem that a stopped controller would explain: the object itself, which then has that problem too. */
export function ifUnattended(
  object: ClusterObject,
  context: RuleContext,
): ClusterObject[] {
  const outage = outageOf(object, context);
  return outage && outage.state !== 'unproven' ? [object] : [];
}
