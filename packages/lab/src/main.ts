import { join } from 'node:path';
import { runCommand } from './cli/runCommand';
import { UsageError } from './cli/UsageError';
import { repositoryDir } from './util/paths';
import { messageOf } from './util/messageOf';

runCommand(
  process.argv.slice(2),
  process.env.LAB_DIR || join(repositoryDir, '.lab/cluster'),
).catch(error => {
  console.error(`lab: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
