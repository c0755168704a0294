import {
  connectLab,
  type Lab,
  scenarioNames,
  startLab,
} from 'reconciliation-health-lab';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';

/** Gives a lab with every scenario in it. One that already runs in `dir` is used, and is left running. */
export async function provideLab(scope: Scope, dir: string): Promise<Lab> {
  const running = runningLab(dir);
  progress(running ? `Using the lab that runs in ${dir}` : 'Starting the lab');
  const lab =
    running ??
    (await scope.own(
      () => startLab({ dir, onProgress: progress }),
      started => started.stop(),
    ));

  await Promise.all(
    scenarioNames.map(async name => {
      await lab.runScenario(name);
      progress(`Scenario ${name} is in place`);
    }),
  );
  return lab;
}

function runningLab(dir: string): Lab | undefined {
  try {
    return connectLab(dir);
  } catch {
    return undefined;
  }
}
