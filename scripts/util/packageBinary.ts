import { inRepository } from './inRepository';

/** The command for a program from node_modules, on the Node that runs us. */
export function packageBinary(name: string, ...args: string[]): string[] {
  return [process.execPath, inRepository('node_modules/.bin', name), ...args];
}
