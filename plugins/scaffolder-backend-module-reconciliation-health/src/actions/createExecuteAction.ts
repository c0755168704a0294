import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { type Services, Session } from '../access/Session';
import { runOperations } from '../operations/runOperations';
import { describeStarted } from '../text/describeResult';
import { examplesOf } from './examplesOf';
import * as fields from './fields';
import { outputAll } from './outputAll';

const id = 'reconciliation-health:execute';

export function createExecuteAction(services: Services) {
  return createTemplateAction({
    id,
    description:
      'Runs a guarded action on a workload, a pod, a Job, a claim, a GitOps object or retained data, and verifies the result.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Run a failed Job again': {
        action: 'rerun-job',
        entityRef: '${{ parameters.entity }}',
        target: { kind: 'Job', namespace: 'shop', name: 'migrate' },
        confirmation: '${{ parameters.confirmation }}',
      },
      'Restart a Deployment': {
        action: 'restart',
        entityRef: '${{ parameters.entity }}',
        target: { kind: 'Deployment', namespace: 'shop', name: 'web' },
      },
      'Reserve a retained volume for a new claim': {
        action: 'reattach-data',
        cluster: 'production',
        target: { kind: 'PersistentVolume', name: '${{ parameters.volume }}' },
        reserveFor: { namespace: 'shop', name: 'uploads' },
        confirmation: '${{ parameters.confirmation }}',
      },
    }),
    schema: {
      input: {
        action: z => z.enum(fields.otherActions).describe('The action to run'),
        entityRef: z => fields.entityRef(z).optional(),
        cluster: z =>
          z
            .string()
            .optional()
            .describe('Default: the one cluster that holds the entity'),
        target: z => fields.target(z).optional(),
        ...fields.answer,
        confirmation: z =>
          z
            .string()
            .optional()
            .describe(
              'As the user typed it: the name of the target. A plan that removes nothing needs none',
            ),
        pause: fields.pause,
        reserveFor: fields.reserveFor,
      },
      output: { ...fields.started },
    },
    async handler(ctx) {
      const { action, entityRef, cluster, target, reserveFor, pause } =
        ctx.input;
      const session = await Session.toWrite(services, ctx);
      const operations = await runOperations(session, {
        request: {
          action,
          entityRef,
          cluster,
          target,
          options: pause ? { ...reserveFor, pause } : reserveFor,
        },
        answer: ctx.input,
      });
      outputAll(ctx, describeStarted(operations, services.retainedDataPath));
    },
  });
}
