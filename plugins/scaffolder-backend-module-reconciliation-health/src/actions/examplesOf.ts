import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { stringify } from 'yaml';

/** One example for each description, from the step's input. */
export function examplesOf(
  action: string,
  inputs: Record<string, object>,
): TemplateExample[] {
  return Object.entries(inputs).map(([description, input]) => ({
    description,
    example: stringify({ steps: [{ action, input }] }),
  }));
}
