import type { Lab } from '../lab/Lab';

export async function runScenario(_lab: Lab, name: string): Promise<void> {
  throw new Error(`The scenario "${name}" is not available yet`);
}
