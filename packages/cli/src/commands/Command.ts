import type { Terminal } from '../output/Terminal';

export const exitCodes = { fine: 0, needsAttention: 1, noAnswer: 2 } as const;

export interface Command {
  name: string;
  summary: string;
  /** Gives the exit code. */
  run(args: string[], terminal: Terminal): Promise<number>;
}
