import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { durationToMilliseconds } from '@backstage/types';
import { type Services, Session, TaskCancelledError } from '../access/Session';
import { cancelOperations } from '../operations/cancelOperations';
import { fullEntityRef } from '../operations/makePlans';
import { waitForGoal } from '../wait/waitForGoal';
import { examplesOf } from './examplesOf';
import * as fields from './fields';

const id = 'reconciliation-health:wait';
const DEFAULT_PATIENCE_MS = 10 * 60_000;

export function createWaitAction(services: Services) {
  return createTemplateAction({
    id,
    description:
      'Waits until a component is healthy or deleted, and fails with the findings as soon as it cannot be.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Wait until a component has been healthy for two minutes': {
        entityRef: '${{ parameters.entity }}',
        until: 'healthy',
        stableFor: { minutes: 2 },
      },
      'Wait for a decommission that an earlier step left running': {
        entityRef: '${{ parameters.entity }}',
        until: 'deleted',
        operationIds: '${{ steps.decommission.output.operationIds }}',
        timeout: { minutes: 45 },
      },
    }),
    schema: {
      input: {
        entityRef: fields.entityRef,
        cluster: fields.everyCluster,
        until: z => z.enum(['healthy', 'deleted']).describe('What to wait for'),
        stableFor: z =>
          fields
            .duration(z)
            .optional()
            .describe(
              'How long it has to stay so. One step from N to N+1 replicas is still stable',
            ),
        timeout: z =>
          fields
            .duration(z)
            .optional()
            .describe('Default: 10 minutes more than stableFor'),
        operationIds: z =>
          z
            .array(z.string())
            .optional()
            .describe('Operations that have to succeed first'),
      },
      output: {
        reachedAt: z =>
          z.string().optional().describe('When it ended. Not in a dry run'),
      },
    },
    async handler(ctx) {
      const { until, cluster, stableFor, timeout, operationIds } = ctx.input;
      const entityRef = fullEntityRef(ctx.input.entityRef);
      const stableMs = durationToMilliseconds(stableFor ?? {});
      const timeoutMs = timeout
        ? durationToMilliseconds(timeout)
        : stableMs + DEFAULT_PATIENCE_MS;
      if (timeoutMs <= stableMs)
        throw new InputError('The timeout must be longer than stableFor.');

      const session = await Session.toRead(services, ctx);
      if (ctx.isDryRun) {
        // The entity may be one that an earlier step would have made.
        ctx.logger.info(
          `A real run waits here until ${entityRef} is ${until}.`,
        );
        return;
      }
      const wait = {
        entityRef,
        cluster,
        goal: until,
        stableMs,
        deadline: Date.now() + timeoutMs,
        operationIds: operationIds ?? [],
      };
      try {
        // A later step may undo what was waited for, so a resumed task does not wait again.
        const reachedAt = await ctx.checkpoint({
          key: `reached ${JSON.stringify(ctx.input)}`,
          fn: async () => {
            await waitForGoal(session, wait);
            return new Date().toISOString();
          },
        });
        ctx.output('reachedAt', reachedAt);
      } catch (error) {
        if (error instanceof TaskCancelledError && operationIds?.length) {
          await session.assertMayWrite();
          await cancelOperations(session, operationIds);
        }
        throw error;
      }
    },
  });
}
