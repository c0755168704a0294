import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { type Action, plannableActions } from 'reconciliation-health-engine';
import { audited } from '../../access/audited';
import { identifyCaller } from '../../access/Caller';
import type { PluginContext } from '../../health/PluginContext';
import type { Planner } from '../../operations/planning/Planner';
import { answer, readOnly, UNTRUSTED_TEXT } from './readOnly';

export function registerPreviewAction(
  registry: ActionsRegistryService,
  context: Pick<
    PluginContext,
    'auditor' | 'auth' | 'filter' | 'settings' | 'userInfo'
  > & {
    planner: Planner;
  },
): void {
  registry.register({
    name: 'preview-plan',
    title: 'Preview a fix or a removal',
    description: `Shows what an action would do: its blockers, its steps, all that it would remove and the fate of each volume. It changes nothing and cannot be confirmed; the user starts the action in Backstage. ${UNTRUSTED_TEXT}`,
    attributes: readOnly,
    schema: {
      input: z => {
        const name = z.string().min(1).max(253);
        return z
          .object({
            action: z.enum(plannableActions as [Action, ...Action[]]),
            cluster: name,
            entityRef: z
              .string()
              .max(1000)
              .optional()
              .describe('Left out for reattach-data and purge-data'),
            target: z
              .object({
                group: z.string().max(253).optional(),
                kind: name,
                namespace: name.optional(),
                name,
                uid: name.optional(),
              })
              .optional()
              .describe(
                "As in a finding's actions. Left out for decommission and finalize",
              ),
            options: z
              .object({
                pause: z
                  .boolean()
                  .optional()
                  .describe(
                    'For rollback: first pause the GitOps object that would undo it',
                  ),
              })
              .strict()
              .optional(),
          })
          .strict();
      },
      output: z =>
        z.object({
          action: z.string(),
          blockers: z.array(z.unknown()),
          warnings: z.array(z.unknown()),
          changes: z.unknown().optional(),
          steps: z.array(z.unknown()),
          removes: z.array(z.unknown()),
          mayRemove: z.array(z.unknown()).optional(),
          volumes: z.array(z.unknown()),
          unknownEffects: z.array(z.unknown()),
          policy: z
            .unknown()
            .optional()
            .describe(
              'The environments that it touches, and whether it needs a reason or an approval',
            ),
        }),
    },
    action: async ({ input, credentials }) =>
      answer(
        await audited(
          context.auditor,
          { eventId: 'plan-preview', meta: input },
          async facts => {
            const caller = await identifyCaller(context, credentials);
            facts.caller = caller.name;
            return context.filter.planned(
              await context.planner.preview(caller, input),
            );
          },
        ),
      ),
  });
}
