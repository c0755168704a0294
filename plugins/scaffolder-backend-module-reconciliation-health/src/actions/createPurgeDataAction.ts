import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { type Services, Session } from '../access/Session';
import { runOperations } from '../operations/runOperations';
import { examplesOf } from './examplesOf';
import * as fields from './fields';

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
      output: { operationIds: fields.operationIds },
    },
    async handler(ctx) {
      const { cluster, target } = ctx.input;
      const session = await Session.toWrite(services, ctx);
      const operations = await runOperations(session, {
        request: { action: 'purge-data', cluster, target },
        answer: ctx.input,
      });
      ctx.output(
        'operationIds',
        operations.map(one => one.id),
      );
    },
  });
}
