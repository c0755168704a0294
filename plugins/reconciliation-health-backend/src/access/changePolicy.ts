import {
  Hold,
  PlanPolicy,
} from 'backstage-plugin-reconciliation-health-common';
import { Action } from 'reconciliation-health-engine';
import { Environment, freezesOn } from '../config/Environment';
import { iso } from '../util/iso';
import type { Obstacle } from './obstacleTo';

export interface Change {
  action: Action;
  /** It only undoes a pause of ours, which no rule may leave in place. */
  restores?: boolean;
}

/** The freeze that is on at this time. Its end is that of those which follow without a gap. */
export function freezeOn(
  environments: readonly Environment[],
  { action, restores }: Change,
  time: number,
): Hold | undefined {
  const freezes = restores ? [] : freezesOn(environments, action);
  const current = freezes.find(
    ({ from, until }) => from <= time && time < until,
  );
  if (!current) return undefined;
  const end = freezes.reduce(
    (last, { from, until }) => (from <= last ? Math.max(last, until) : last),
    current.until,
  );
  return {
    environment: current.environment,
    why: current.why,
    until: iso(end),
  };
}

export function describeFreeze({ environment, why, until }: Hold): string {
  return `Environment \`${environment}\` is frozen until ${until
    .slice(0, 16)
    .replace('T', ' ')} UTC${why && ` (${why})`}.`;
}

/** What rules a change out in the environments that it touches. Each of them has to allow it. */
export function policyObstacles(
  environments: readonly Environment[],
  change: Change,
  now: number,
): (Obstacle & { code: string })[] {
  const { action, restores } = change;
  const freeze = freezeOn(environments, change, now);
  return [
    ...environments
      .filter(
        ({ actions: { allow } }) =>
          !restores && allow?.includes(action) === false,
      )
      .map(({ name }) => ({
        code: 'not-allowed',
        reason: `Environment \`${name}\` does not allow \`${action}\`.`,
        remedy:
          'An administrator can add it to that environment’s `actions.allow`.',
      })),
    ...(freeze
      ? [
          {
            code: 'frozen',
            reason: describeFreeze(freeze),
            remedy: `Wait until then, or ask an administrator to add \`${action}\` to the freeze’s \`except\`.`,
          },
        ]
      : []),
  ];
}

/** The first of those, for a button. */
export function policyObstacleTo(
  environments: readonly Environment[],
  action: Action,
): Obstacle | undefined {
  const [first] = policyObstacles(environments, { action }, Date.now());
  return first && { reason: first.reason, remedy: first.remedy };
}

/** Whether it would stop the action now, or ask for more than a confirmation. */
export function hasRulesFor(environment: Environment, action: Action): boolean {
  const { needApproval, needReason } = environment.actions;
  return (
    needReason ||
    needApproval.includes(action) ||
    policyObstacleTo([environment], action) !== undefined
  );
}

/** What the environments that a change touches ask of whoever confirms it. */
export function policyOf(
  environments: readonly Environment[],
  { action, restores }: Change,
): PlanPolicy | undefined {
  if (environments.length === 0) return undefined;
  return {
    environments: environments.map(({ name }) => name),
    needsReason: environments.some(({ actions }) => actions.needReason),
    approvals: environments
      .filter(
        ({ actions }) => !restores && actions.needApproval.includes(action),
      )
      .map(({ name, actions }) => ({
        environment: name,
        approvers: actions.approvers,
      })),
  };
}
