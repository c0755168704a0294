import { runCli } from './runCli';

async function main() {
  // A reader such as `head` may leave early. The write's callback still comes, with the error.
  process.stdout.on('error', () => {});
  process.stderr.on('error', () => {});
  const exitCode = await runCli(process.argv.slice(2), {
    stdin: process.stdin,
    stdinIsTerminal: Boolean(process.stdin.isTTY),
    colour: Boolean(process.stdout.isTTY) && process.stdout.hasColors(),
    print: text => write(process.stdout, text),
    printError: text => write(process.stderr, text),
  });
  // All output is written by now. Waiting longer would mean waiting for a hung credential plugin.
  process.exit(exitCode);
}

function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(),
    );
  });
}

main().catch(() => process.exit(2));
