import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { type Services, Session } from '../access/Session';
import { runOperations } from '../operations/runOperations';
import { describeStarted } from '../text/describeResult';
import { examplesOf } from './examplesOf';
import * as fields from './fields';
import { outputAll } from './outputAll';

const id = 'reconciliation-health:purge-data';

export function createPurgeDataAction(services: Services) {
  return createTemplateAction({
    id,
    description: 'Destroys retained data that nothing is bound to, for good.',
    supportsDryRun: true,
    examples: examplesOf(id, {
      'Destroy a retained volume': {
        cluster: 'production',
        target: { kind: 'PersistentVolume', name: '${{ parameters.volume }}' },
        confirmation: '${{ parameters.confirmation }}',
      },
    }),
    schema: {
      input: {
        cluster: z => z.string().min(1).describe('The cluster with the data'),
        target: fields.target,
        ...fields.answer,
      },
      output: { ...fields.started },
    },
    async handler(ctx) {
      const { cluster, target } = ctx.input;
      const session = await Session.toWrite(services, ctx);
      const operations = await runOperations(session, {
        request: { action: 'purge-data', cluster, target },
        answer: ctx.input,
      });
      outputAll(ctx, describeStarted(operations, services.retainedDataPath));
    },
  });
}
