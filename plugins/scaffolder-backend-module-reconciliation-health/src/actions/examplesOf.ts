import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { dump } from 'js-yaml';

/** One example for each description, from the step's input. */
export function examplesOf(
  action: string,
  inputs: Record<string, object>,
): TemplateExample[] {
  return Object.entries(inputs).map(([description, input]) => ({
    description,
    example: dump({ steps: [{ action, input }] }, { lineWidth: -1 }),
  }));
}
