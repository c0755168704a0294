import { named } from '../cluster/kinds/named';
import type { Entries } from '../diagnose/rule/FindingEntry';
import type { Action, Finding } from '../model/Finding';
import { formatRef, type Ref } from '../model/Ref';
import { groupBy } from '../model/util/collections';
import { listed } from '../model/util/wording';
import { actions } from './actions/actions';
import type { Plan } from './draft/Plan';
import { sortedRefs } from './draft/waitSteps';

/**
 * Something that an operation which stopped early could neither finish nor put back.
 * @public
 */
export interface LooseEnd {
  kind:
    | 'paused'
    | 'root-deleted'
    | 'not-reserved'
    | 'not-bound'
    | 'not-recreated'
    | 'not-restored'
    | 'secret-not-restored'
    | 'maybe-destroyed'
    | 'job-left'
    | 'half-removed';
  ref: Ref;
  /** Why, or which fields to put back. */
  detail?: string;
}

export const unfinishedEntries: Entries = {
  'operation.unfinished': {
    title: 'An operation left something unfinished',
    meaning:
      'An operation failed or was cancelled, and could neither finish nor undo all that it had begun. The finding is shown on that operation.',
    causes: [
      'It failed in the middle of a removal, so its pauses stay.',
      'The cluster refused to have a change put back.',
      'An object that was deleted is still terminating.',
    ],
    fix: 'Run the action again to finish, or put back by hand what the finding lists. Reattach a volume that is not reserved before its claim is created again.',
  },
};

interface WayOut {
  summary(names: string): string;
  advice: string;
  /** `again` stands for the operation's own. */
  action?: Action | 'again';
}

const pausedForRollback: WayOut = {
  summary: names => `The operation has left ${names} paused.`,
  advice: 'Fix the change in Git, then resume it.',
};

const waysOut: Record<LooseEnd['kind'], WayOut> = {
  paused: {
    summary: names => `The operation has left ${names} paused.`,
    advice:
      'Run it again to finish the removal. To keep the component instead, resume what is paused.',
    action: 'again',
  },
  'root-deleted': {
    summary: names =>
      `Something deleted ${names} while the trial had it paused, so what it had deployed is left without it.`,
    advice:
      'An Application that is still terminating deletes all its objects as soon as its `skip-reconcile` annotation is removed. The volumes are retained. Decommission the component again without a trial, or put it back into Git.',
    action: 'again',
  },
  'half-removed': {
    summary: names => `The removal had begun, and has left ${names} in place.`,
    advice: 'Run it again to remove the rest, or deploy the component again.',
    action: 'again',
  },
  'not-reserved': {
    summary: names =>
      `The data on ${names} is retained, but not reserved, so a new claim would start empty.`,
    advice:
      'Once its old claim has gone, reattach it before the claim is created again.',
    action: 'reattach-data',
  },
  'not-bound': {
    summary: names => `The data on ${names} is reserved, but no claim has it.`,
    advice:
      'Remove any claim of that name that has another volume, and reattach the data again.',
    action: 'reattach-data',
  },
  'not-recreated': {
    summary: names =>
      `The operation deleted ${names}, and has not created it again.`,
    advice:
      'While the old object is still terminating, save it with `kubectl get -o yaml`, and find what holds it up. Once it has gone, create it again from that or from its source.',
  },
  'not-restored': {
    summary: names => `The operation could not undo its change to ${names}.`,
    advice:
      'Put back the fields in the evidence, or run the action again to finish it.',
    action: 'again',
  },
  'secret-not-restored': {
    summary: names =>
      `Secrets that are kept with ${names} were not put back, so the new install may generate others.`,
    advice:
      'Once the new claim has the volume, reattach the data where it is. That brings the Secrets back.',
    action: 'reattach-data',
  },
  'maybe-destroyed': {
    summary: names =>
      `The data on ${names} is retained again, but its destruction may already have begun.`,
    advice:
      'Check the storage itself before you rely on it. If it was to go after all, destroy it again.',
    action: 'again',
  },
  'job-left': {
    summary: names => `The teardown has left ${names} behind.`,
    advice: 'Find what keeps its pods from stopping, then purge it.',
    action: 'purge-job',
  },
};

/**
 * One finding for each kind of loose end, with the way out.
 * @public
 */
export function unfinishedFindings(
  plan: Pick<Plan, 'action'>,
  ends: readonly LooseEnd[],
): Finding[] {
  return [...groupBy(ends, ({ kind }) => kind)].map(([kind, group]) => {
    const isRemoval = actions[plan.action].scope === 'component';
    const {
      summary,
      advice,
      action: offered,
    } = kind === 'paused' && !isRemoval ? pausedForRollback : waysOut[kind];
    const refs = sortedRefs(group.map(({ ref }) => ref));
    const action = offered === 'again' ? plan.action : offered;
    const targets =
      action && actions[action].scope === 'component' ? refs.slice(0, 1) : refs;
    return {
      id: `operation.unfinished:${kind}`,
      code: 'operation.unfinished',
      severity: 'warning',
      chain: refs.slice(0, 1),
      summary: summary(listed(refs.map(named))),
      evidence: group.flatMap(({ ref, detail }) =>
        detail
          ? [{ label: formatRef(ref), text: detail.replaceAll('`', '') }]
          : [],
      ),
      advice,
      actions: [
        ...(action ? targets.map(target => ({ action, target })) : []),
        ...(kind === 'paused'
          ? refs.map(target => ({ action: 'resume' as const, target }))
          : []),
      ],
      affects: refs,
      affectedCount: refs.length,
    };
  });
}
