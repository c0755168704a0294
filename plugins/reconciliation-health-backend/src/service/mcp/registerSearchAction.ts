import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { CauseReader } from '../../overview/CauseReader';
import { answer, readOnly, UNTRUSTED_TEXT } from './readOnly';

export function registerSearchAction(
  registry: ActionsRegistryService,
  causes: CauseReader,
): void {
  registry.register({
    name: 'search-findings',
    title: 'Search what is stuck',
    description: `Lists the open findings across the catalog, one for each cause and worst first, with the entities that suffer from it. ${UNTRUSTED_TEXT}`,
    attributes: readOnly,
    schema: {
      input: z => {
        const text = z.string().max(1000);
        const anyOf = (what: string) =>
          z.array(text).max(100).optional().describe(what);
        return z
          .object({
            owner: anyOf('Entity refs of owners'),
            system: anyOf('Entity refs of systems'),
            cluster: anyOf('Names of clusters'),
            environment: anyOf('Names of configured environments'),
            code: anyOf('Finding codes, such as job.failed or zombie.*'),
            severity: z
              .array(z.enum(['critical', 'warning', 'info']))
              .optional(),
            mine: z.boolean().optional().describe("Only the caller's teams"),
            text: text.optional().describe("Part of an entity's name or title"),
            scope: z
              .enum(['entities', 'no-entity'])
              .optional()
              .describe('no-entity needs the platform permission'),
            limit: z.number().int().min(1).max(100).optional(),
            cursor: text.optional().describe('The last nextCursor'),
          })
          .strict();
      },
      output: z =>
        z.object({
          items: z.array(z.unknown()),
          total: z.number(),
          nextCursor: z.string().optional(),
        }),
    },
    action: async ({ input, credentials }) =>
      answer(await causes.list(input, credentials)),
  });
}
