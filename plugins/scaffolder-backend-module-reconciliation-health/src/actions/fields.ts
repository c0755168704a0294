import {
  actionDefinitions,
  allActions,
  PlanOptions,
  takesWholeEntity,
  type Action,
} from 'backstage-plugin-reconciliation-health-common';
import type { z as zod } from 'zod/v3';

type Zod = typeof zod;

/** The actions that `reconciliation-health:execute` runs. The others have one of their own. */
export const otherActions = allActions.filter(
  action =>
    !takesWholeEntity(action) && !actionDefinitions[action].destroysData,
) as [Action, ...Action[]];

export const entityRef = (z: Zod) =>
  z.string().min(1).describe('The entity. Its kind defaults to component');

export const everyCluster = (z: Zod) =>
  z
    .string()
    .optional()
    .describe('Only this cluster. Default: every one that holds the entity');

export const target = (z: Zod) =>
  z
    .object({
      group: z.string().optional(),
      kind: z.string(),
      namespace: z.string().optional(),
      name: z.string(),
      uid: z.string().optional(),
    })
    .describe('The object to act on. With a uid, a replacement is refused');

export const skipTeardown = (z: Zod) =>
  z
    .boolean()
    .optional()
    .describe('For decommission: do not run the teardown Job. This is audited');

export const trialSeconds = (z: Zod) =>
  z
    .number()
    .nonnegative()
    .optional()
    .describe('For decommission: only switch it off for this long first');

export const part = {
  environment: (z: Zod) =>
    z
      .string()
      .optional()
      .describe(
        'For decommission and finalize: only this configured environment',
      ),
  namespaces: (z: Zod) =>
    z
      .array(z.string())
      .optional()
      .describe('For decommission and finalize: only these namespaces'),
};

/** A form gives an empty text or list for what was left blank, and a number of days need not be whole seconds. */
export function componentOptions({
  environment,
  namespaces,
  trialSeconds: seconds,
}: PlanOptions): PlanOptions {
  return {
    ...(environment && { environment }),
    ...(namespaces?.length && { namespaces }),
    ...(seconds && { trialSeconds: Math.round(seconds) }),
  };
}

export const result = {
  result: (z: Zod) =>
    z
      .string()
      .describe(
        'What went, where the data is and what is left to do, as Markdown',
      ),
  removed: (z: Zod) =>
    z.array(z.string()).describe('What has gone, as Kind/namespace/name'),
  leftToDo: (z: Zod) =>
    z.array(z.string()).describe('What someone still has to do'),
  retainedDataUrl: (z: Zod) =>
    z.string().describe('The path in the app of the retained data'),
};

export const pause = (z: Zod) =>
  z
    .boolean()
    .optional()
    .describe('For rollback: first pause the GitOps object that would undo it');

export const unregister = (z: Zod) =>
  z
    .boolean()
    .optional()
    .describe('For finalize: remove the entity from the catalog at the end');

export const reserveFor = (z: Zod) =>
  z
    .object({
      namespace: z.string().optional(),
      name: z.string().optional(),
      waitForClaim: z.boolean().optional(),
    })
    .optional()
    .describe(
      'For reattach-data: the claim that gets the data. Default: the one it came from. With waitForClaim, a deployment has to create it',
    );

export const duration = (z: Zod) =>
  z.object({
    hours: z.number().nonnegative().optional(),
    minutes: z.number().nonnegative().optional(),
    seconds: z.number().nonnegative().optional(),
  });

export const answer = {
  confirmation: (z: Zod) =>
    z
      .string()
      .describe(
        'As the user typed it: the name of the target, or of the entity where there is none',
      ),
  acknowledged: (z: Zod) =>
    z
      .array(z.string())
      .optional()
      .describe(
        'The names of the dependents and unknown effects that the user accepts',
      ),
  reason: (z: Zod) =>
    z
      .string()
      .optional()
      .describe('Why it is done. An environment can require it'),
  ifApprovalNeeded: (z: Zod) =>
    z
      .enum(['wait', 'end'])
      .optional()
      .describe(
        'With wait, the default, the step fails unless it is approved in time. With end, it ends at once, and later steps must check awaitingApproval',
      ),
  approvalTimeout: (z: Zod) =>
    duration(z)
      .optional()
      .describe('How long to wait for a decision. Default: 30 minutes'),
};

export const started = {
  operationIds: (z: Zod) =>
    z
      .array(z.string())
      .describe('The operations, one for each cluster. None in a dry run'),
  awaitingApproval: (z: Zod) =>
    z
      .boolean()
      .describe('Whether it has only been asked for, and nothing is done yet'),
  operationUrl: (z: Zod) =>
    z.string().describe('The path in the app of the operations'),
};
