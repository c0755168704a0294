import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { normalizeEntityRef } from '../../entities/normalizeEntityRef';
import type { PluginContext } from '../../health/PluginContext';
import { answer, readOnly, UNTRUSTED_TEXT } from './readOnly';

export function registerHealthAction(
  registry: ActionsRegistryService,
  context: PluginContext,
): void {
  registry.register({
    name: 'get-entity-health',
    title: "Get an entity's health in its clusters",
    description: `Says whether a catalog entity's Kubernetes objects are healthy, and gives the cause, evidence and advice for all that is stuck. "unknown" never means fine. ${UNTRUSTED_TEXT}`,
    attributes: readOnly,
    schema: {
      input: z =>
        z.object({
          entityRef: z
            .string()
            .max(1000)
            .describe('Such as component:default/shop'),
          environment: z
            .string()
            .max(253)
            .optional()
            .describe('Only this configured environment'),
        }),
      output: z =>
        z.object({
          health: z.string(),
          findings: z.array(z.unknown()).describe('Worst first'),
          findingsOmitted: z
            .number()
            .optional()
            .describe('How many less severe ones were left out'),
          clusters: z.array(z.unknown()),
          elsewhere: z
            .array(z.unknown())
            .optional()
            .describe('Objects that match it outside its own clusters'),
          environments: z
            .array(z.unknown())
            .optional()
            .describe('Its health in each environment that it is in'),
          selection: z.unknown().describe('How its annotations were read'),
        }),
    },
    async action({ input, credentials }) {
      const entityRef = normalizeEntityRef(input.entityRef);
      const entity = await context.filter.entity(credentials, entityRef);
      return answer(
        await context.health.read(entity, credentials, input.environment),
      );
    },
  });
}
