import { Readable } from 'node:stream';
import { runCli } from '../runCli';

export async function run(
  args: string[],
  input: string | Buffer = '',
  options = {},
) {
  const printed = { stdout: '', stderr: '' };
  const exitCode = await runCli(args, {
    stdin: Readable.from([Buffer.from(input)]),
    stdinIsTerminal: false,
    colour: false,
    print: async text => {
      printed.stdout += text;
    },
    printError: async text => {
      printed.stderr += text;
    },
    ...options,
  });
  return { exitCode, ...printed };
}

export async function diagnoseAsJson(
  input: string | Buffer,
  ...args: string[]
) {
  const result = await run(
    ['diagnose', '--now', '2026-03-01T12:00:00Z', '--output', 'json', ...args],
    input,
  );
  return { ...result, diagnosis: result.stdout && JSON.parse(result.stdout) };
}
