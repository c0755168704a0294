import { constants } from 'node:os';
import { messageOf } from 'reconciliation-health-lab';
import { Scope } from './Scope';

/** Runs a command's body, which gives the exit code, and cleans up however it ends. */
export function runCommand(body: (scope: Scope) => Promise<number>): void {
  const scope = new Scope();
  const finish = async (exitCode: number, message?: string) => {
    if (scope.isClosed) return;
    if (message) console.error(`\n${message}`);
    await scope.close();
    process.exit(exitCode);
  };
  const fail = (error: unknown) => finish(1, `Error: ${messageOf(error)}`);

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () =>
      finish(128 + constants.signals[signal], 'Stopping'),
    );
  }
  // This also covers a closed terminal or pipe, which makes every write fail.
  process.on('uncaughtException', fail);
  body(scope).then(finish, fail);
}
