import { type Lab, startLab } from 'reconciliation-health-lab';
import { tryApp } from './install/tryApp';
import { tryCli } from './install/tryCli';
import { packAll } from './packaging/packAll';
import { progress } from './util/output';
import { runCommand } from './util/runCommand';
import type { Scope } from './util/Scope';

const parts: Record<string, (scope: Scope, lab: Lab) => Promise<void>> = {
  cli: tryCli,
  new: (scope, lab) => tryApp(scope, { system: 'new', lab }),
  legacy: (scope, lab) => tryApp(scope, { system: 'legacy', lab }),
};
const names = Object.keys(parts);

runCommand(async scope => {
  const asked = process.argv.slice(2);
  if (asked.some(name => !names.includes(name)))
    throw new Error(`Usage: ./yarnw test:install [${names.join('|')}]...`);

  const packing = scope.child();
  await packAll(packing);
  await packing.close();
  const lab = await scope.own(
    () => startLab({ without: ['flux', 'argo'], onProgress: progress }),
    started => started.stop(),
  );
  await lab.runScenario('failed-teardown');

  for (const name of asked.length > 0 ? asked : names) {
    const own = scope.child();
    await parts[name](own, lab);
    await own.close();
    progress(`Passed: ${name}`);
  }
  return 0;
});
