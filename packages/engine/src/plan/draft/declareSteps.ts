import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import type { Action } from '../../model/Finding';
import type { PatchStep, Plan, PlanStep, StepPurpose } from './Plan';
import { CreateStep } from './Plan';
import { isGitWait, SET_ANSWER_SECONDS } from './waitSteps';

/**
 * A step with all that an executor needs to know about it.
 * @public
 */
export type DeclaredStep = PlanStep &
  Required<Pick<PlanStep, 'purpose' | 'irreversible' | 'undo'>>;

const WRITE_SECONDS = 15 * 60;
/** Time for someone to raise a quota or mend a policy, before the only copy is given up. */
const RECREATE_SECONDS = 24 * 60 * 60;

const write = {
  irreversible: false,
  undo: 'none',
  timeoutSeconds: WRITE_SECONDS,
} as const;
const wait = { irreversible: false, undo: 'none' } as const;

const contracts: Record<
  StepPurpose,
  Pick<DeclaredStep, 'irreversible' | 'undo' | 'timeoutSeconds'>
> = {
  pause: { ...write, undo: 'resume' },
  retain: write,
  spare: write,
  unreserve: { ...write, undo: 'restore' },
  teardown: { ...write, undo: 'purge' },
  remove: { ...write, irreversible: true },
  wake: { ...write, irreversible: true },
  roll: { ...write, irreversible: true },
  unlock: { ...write, irreversible: true },
  // The provisioner may act at once. Until it has, putting the policy back still saves the data.
  destroy: { ...write, irreversible: true, undo: 'restore' },
  nudge: write,
  reserve: write,
  reattach: write,
  'keep-secret': write,
  'restore-secret': write,
  recreate: { ...write, timeoutSeconds: RECREATE_SECONDS },
  wait,
  'prove-deleted': { ...wait, timeoutSeconds: WRITE_SECONDS },
};

/** Version 1 stored its patches without a purpose. */
function purposeOfStoredPatch(
  { pauses, onlyIfGone, destructive, mustHold, patch }: PatchStep,
  { action }: Pick<Plan, 'action'>,
): StepPurpose {
  const writes = (field: RegExp) =>
    patch.some(({ op, path }) => op !== 'test' && field.test(path));
  const byAction: Partial<Record<Action, StepPurpose>> = {
    'purge-data': 'destroy',
    'reattach-data': 'reattach',
  };
  if (pauses) return 'pause';
  if (onlyIfGone) return 'reserve';
  if (byAction[action]) return byAction[action];
  if (destructive) return 'remove';
  if (writes(/~1forceAt$/)) return 'wake';
  if (writes(/~1requestedAt$/)) return 'nudge';
  if (writes(/~1(?:sync-options|prune)$/)) return 'spare';
  return mustHold && writes(/claimRef$|~1reserved-for$/)
    ? 'unreserve'
    : 'retain';
}

function purposeOf(step: PlanStep, plan: Pick<Plan, 'action'>): StepPurpose {
  if (step.purpose) return step.purpose;
  if (step.verb === 'patch') return purposeOfStoredPatch(step, plan);
  if (step.verb === 'delete') return 'remove';
  if (step.verb === 'create')
    return 'teardown' in step ? 'teardown' : 'recreate';
  return step.phase === 'verify' && step.until.type === 'stays-gone'
    ? 'prove-deleted'
    : 'wait';
}

/** Nor did it say in which waits a claim may go and come back. */
function mayFreeClaims(step: PlanStep, next: PlanStep | undefined): boolean {
  return (
    step.verb === 'wait' &&
    (['request-handled', 'release-settled'].includes(step.until.type) ||
      (step.until.type === 'gone' &&
        next?.verb === 'patch' &&
        next.onlyIfGone !== undefined))
  );
}

/**
 * A plan's steps, each with its purpose, its undo, whether it is irreversible, and its deadline. It also reads the
 * plans that earlier versions stored.
 * @public
 */
export function declareSteps(
  plan: Pick<Plan, 'action' | 'steps'>,
): DeclaredStep[] {
  return plan.steps.map((step, index) => {
    const purpose = purposeOf(step, plan);
    const { irreversible } = contracts[purpose];
    return {
      purpose,
      ...contracts[purpose],
      ...(step.verb === 'delete' && step.saveCopy && { undo: 'recreate' }),
      ...(step.verb === 'delete' &&
        step.ref.kind === HelmRelease.kind && { unlessChanged: true }),
      ...(step.verb === 'patch' && purpose === 'pause' && { pauses: true }),
      ...(step.verb === 'patch' &&
        irreversible &&
        purpose !== 'wake' &&
        purpose !== 'unlock' &&
        purpose !== 'roll' && { destructive: true }),
      ...(!step.purpose &&
        mayFreeClaims(step, plan.steps[index + 1]) && { reserves: true }),
      ...(!step.purpose &&
        isGitWait(step) &&
        step.until.parent.kind === ApplicationSet.kind && {
          settleSeconds: SET_ANSWER_SECONDS,
        }),
      ...step,
    };
  });
}

/**
 * Whether the step creates an object again from the copy that its delete step saved.
 *
 * @public
 */
export function isRecreation<T extends DeclaredStep>(
  step: T,
): step is T & CreateStep {
  return step.purpose === 'recreate';
}
