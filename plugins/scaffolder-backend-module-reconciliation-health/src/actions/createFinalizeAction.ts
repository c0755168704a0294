import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { type Services, Session } from '../access/Session';
import { runOperations } from '../operations/runOperations';
import { describeResult, describeStarted } from '../text/describeResult';
import { examplesOf } from './examplesOf';
import * as fields from './fields';
import { outputAll } from './outputAll';

const id = 'reconciliation-health:finalize';

export function createFinalizeAction(services: Services) {
  return createTemplateAction({
    id,
    description:
      'Removes the Argo CD Application, project, namespace and root of a decommissioned component.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Finalize a component, and remove it from the catalog': {
        entityRef: '${{ parameters.entity }}',
        confirmation: '${{ parameters.confirmation }}',
        unregister: true,
      },
    }),
    schema: {
      input: {
        entityRef: fields.entityRef,
        cluster: fields.everyCluster,
        ...fields.answer,
        unregister: fields.unregister,
        ...fields.part,
      },
      output: { ...fields.started, ...fields.result },
    },
    async handler(ctx) {
      const { entityRef, cluster, unregister } = ctx.input;
      const session = await Session.toWrite(services, ctx);
      const operations = await runOperations(session, {
        request: {
          action: 'finalize',
          entityRef,
          cluster,
          options: { unregister, ...fields.componentOptions(ctx.input) },
        },
        answer: ctx.input,
        // The dry run of an earlier step has not decommissioned anything.
        expectedInDryRun: 'not-deleted',
      });
      outputAll(ctx, describeResult(operations, services.retainedDataPath));
      outputAll(ctx, describeStarted(operations, services.retainedDataPath));
    },
  });
}
