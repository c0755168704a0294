import { ClusterRequestError } from 'backstage-plugin-reconciliation-health-node';
import { type Command, exitCodes } from './commands/Command';
import { diagnose } from './commands/diagnose';
import { doctor } from './commands/doctor';
import { plan } from './commands/plan';
import { InputError } from './input/InputError';
import { printable } from './output/printable';
import type { Terminal } from './output/Terminal';

const commands: Command[] = [diagnose, plan, doctor];

const help = `Says why Kubernetes objects are stuck, and what an action on them would do.

Usage: reconciliation-health COMMAND [OPTIONS]

Commands:
${commands
  .map(({ name, summary }) => `  ${name.padEnd(8)}  ${summary}`)
  .join('\n')}

Add --help to a command to see its options.
`;

/** Gives the exit code. */
export async function runCli(
  [name, ...args]: string[],
  terminal: Terminal,
): Promise<number> {
  try {
    if (['--help', '-h', 'help'].includes(name)) {
      await terminal.print(help);
      return exitCodes.fine;
    }
    const command = commands.find(candidate => candidate.name === name);
    if (command) return await command.run(args, terminal);
    const problem = name ? `There is no command "${name}".` : 'Name a command.';
    throw new InputError(`${problem}\n\n${help.trimEnd()}`);
  } catch (error) {
    await terminal.printError(`error: ${printable(describe(error))}\n`);
    // Even for a bug: exit code 1 would claim that there are findings.
    return exitCodes.noAnswer;
  }
}

function describe(error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof ClusterRequestError) {
    return `Cannot read the cluster. ${error.message}`;
  }
  return (error instanceof Error && error.stack) || String(error);
}
