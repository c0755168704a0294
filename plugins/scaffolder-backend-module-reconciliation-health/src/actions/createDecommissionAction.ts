import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { type Services, Session } from '../access/Session';
import { runOperations } from '../operations/runOperations';
import { describeResult, describeStarted } from '../text/describeResult';
import { examplesOf } from './examplesOf';
import * as fields from './fields';
import { outputAll } from './outputAll';

const id = 'reconciliation-health:decommission';
const typed = {
  entityRef: '${{ parameters.entity }}',
  confirmation: '${{ parameters.confirmation }}',
  acknowledged: '${{ parameters.acknowledged }}',
};

export function createDecommissionAction(services: Services) {
  return createTemplateAction({
    id,
    description:
      'Deletes a component in order, keeps its data, and verifies that it has gone.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Decommission a component in every cluster': typed,
      'Go on to the next step once it is safe to remove it from Git': {
        ...typed,
        until: 'waiting-for-git',
      },
    }),
    schema: {
      input: {
        entityRef: fields.entityRef,
        cluster: fields.everyCluster,
        ...fields.answer,
        skipTeardown: fields.skipTeardown,
        trialSeconds: fields.trialSeconds,
        ...fields.part,
        until: z =>
          z
            .enum(['deleted', 'waiting-for-git'])
            .optional()
            .describe(
              'When the step ends. With waiting-for-git, the operations go on without it, as they do once a trial has begun. Default: deleted',
            ),
      },
      output: {
        ...fields.started,
        ...fields.result,
        deleted: z =>
          z
            .boolean()
            .describe(
              'False while it awaits approval, or a trial or a wait for Git goes on',
            ),
        waitingForGit: z =>
          z
            .boolean()
            .describe('Whether an operation waits for a change in Git'),
        gitChanges: z =>
          z
            .array(z.string())
            .describe('What to remove from which repository and path'),
      },
    },
    async handler(ctx) {
      const { entityRef, cluster, skipTeardown, until } = ctx.input;
      const session = await Session.toWrite(services, ctx);
      const operations = await runOperations(session, {
        request: {
          action: 'decommission',
          entityRef,
          cluster,
          options: { skipTeardown, ...fields.componentOptions(ctx.input) },
        },
        answer: ctx.input,
        // One change in Git may remove it from every cluster, so all must have retained its data by then.
        together: true,
        // A task cannot wait for days, since the sign-in that started it expires.
        isFarEnough: operation =>
          operation.trial !== undefined ||
          (until === 'waiting-for-git' && waitsForGit(operation)),
      });
      const gitChanges = operations
        .filter(waitsForGit)
        .flatMap(({ steps }) => steps)
        .filter(({ phase, state }) => phase === 'git' && state !== 'done')
        .map(({ why }) => why);
      outputAll(ctx, describeStarted(operations, services.retainedDataPath));
      outputAll(ctx, describeResult(operations, services.retainedDataPath));
      ctx.output(
        'deleted',
        operations.every(({ state }) => state === 'succeeded'),
      );
      ctx.output('waitingForGit', gitChanges.length > 0);
      ctx.output('gitChanges', gitChanges);
    },
  });
}

function waitsForGit({ steps }: Operation): boolean {
  return steps.some(
    ({ phase, state }) => phase === 'git' && state === 'running',
  );
}
