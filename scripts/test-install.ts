import { type Lab, startLab } from 'reconciliation-health-lab';
import { tryApp } from './install/tryApp';
import { tryCli } from './install/tryCli';
import { tryDynamic } from './install/tryDynamic';
import { tryUpgrade } from './install/tryUpgrade';
import { exportDynamicPlugins } from './packaging/exportDynamicPlugins';
import { packAll } from './packaging/packAll';
import { progress } from './util/output';
import { runCommand } from './util/runCommand';
import type { Scope } from './util/Scope';

const parts: Record<string, (scope: Scope, lab: Lab) => Promise<void>> = {
  cli: tryCli,
  oldest: (scope, lab) => tryApp(scope, lab, 'oldest'),
  'oldest-new': (scope, lab) => tryApp(scope, lab, 'oldest-new'),
  new: (scope, lab) => tryApp(scope, lab, 'new'),
  legacy: (scope, lab) => tryApp(scope, lab, 'legacy'),
  upgrade: tryUpgrade,
  'dynamic-oldest': (scope, lab) => tryDynamic(scope, lab, 'oldest'),
  'dynamic-new': (scope, lab) => tryDynamic(scope, lab, 'new'),
};
const names = Object.keys(parts);

runCommand(async scope => {
  const asked = process.argv.length > 2 ? process.argv.slice(2) : names;
  if (asked.some(name => !names.includes(name)))
    throw new Error(`Usage: ./yarnw test:install [${names.join('|')}]...`);

  const packing = scope.child();
  await packAll(packing);
  if (asked.some(name => name.startsWith('dynamic')))
    await exportDynamicPlugins(packing);
  await packing.close();

  for (const name of asked) {
    const own = scope.child();
    // A lab each, so that no part lives on the rights that another's guide has granted.
    const lab = await own.own(
      () => startLab({ without: ['flux', 'argo'], onProgress: progress }),
      started => started.stop(),
    );
    await lab.runScenario('failed-teardown');
    await parts[name](own, lab);
    await own.close();
    progress(`Passed: ${name}`);
  }
  return 0;
});
