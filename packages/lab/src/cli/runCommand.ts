import { parseArgs } from 'node:util';
import { connectLab } from '../lab/connectLab';
import { readLabState } from '../supervisor/readLabState';
import { startLab } from '../lab/startLab';
import { scenarioNames } from '../scenarios/scenarioNames';
import { standInNames } from '../standIns/standInNames';
import { messageOf } from '../util/messageOf';
import { UsageError } from './UsageError';

const usage = `Usage: ./yarnw lab COMMAND

  up [--without LIST] [--crds DIR]   Start the lab and leave it running
                                     Stand-ins to leave out: ${standInNames.join(
                                       ',',
                                     )}
     [--controllers PROGRAM]         Run real Flux and Argo CD controllers with this program
  scenario NAME                      Run one of: ${scenarioNames.join(', ')}
  add-cluster NAME                   Start another cluster for Flux and Argo CD to deploy to
  kubeconfig [CLUSTER]               Print the path of the administrator's kubeconfig
  down                               Stop the lab and delete its data`;

const operandCounts = new Map([
  ['scenario', [1]],
  ['add-cluster', [1]],
  ['kubeconfig', [0, 1]],
]);

/** Results go to stdout and progress to stderr. */
export async function runCommand(args: string[], dir: string): Promise<void> {
  const { values, positionals } = parse(args);
  const [command, ...operands] = positionals;
  if (values.help) return console.log(usage);
  const isWellFormed =
    (operandCounts.get(command) ?? [0]).includes(operands.length) &&
    (command === 'up' || Object.keys(values).length === 0);
  if (!isWellFormed)
    throw new UsageError(`Cannot understand "${args.join(' ')}"\n${usage}`);

  switch (command) {
    case 'up': {
      const without = values.without?.split(',');
      const lab = await startLab({
        dir,
        without,
        crds: values.crds,
        controllers: values.controllers,
        keepRunning: true,
        onProgress: console.error,
      });
      return console.log(
        `The lab is ready at ${lab.url}\nHTTP proxy for its Git and charts: ${
          lab.proxyUrl
        }\nKubeconfig: ${lab.kubeconfig('admin')}`,
      );
    }
    case 'scenario': {
      const [name] = operands;
      if (!scenarioNames.some(known => known === name))
        throw new UsageError(`Unknown scenario "${name}"\n${usage}`);
      const lab = runningLab(dir);
      console.error(`Running ${name}`);
      await lab.runScenario(name);
      return console.log(`${name} is ready in the namespace ${name}`);
    }
    case 'add-cluster': {
      const [name] = operands;
      const cluster = await runningLab(dir).addCluster(name);
      return console.log(
        `${name} is ready at ${cluster.url}\nKubeconfig: ${cluster.kubeconfig(
          'admin',
        )}`,
      );
    }
    case 'kubeconfig': {
      const [name] = operands;
      const lab = runningLab(dir);
      return console.log((name ? lab.cluster(name) : lab).kubeconfig('admin'));
    }
    case 'down':
      if (!readLabState(dir)) return console.log('No lab is running');
      await connectLab(dir).stop();
      return console.log('The lab has stopped');
    default:
      throw new UsageError(
        `${
          command ? `Unknown command "${command}"` : 'No command given'
        }\n${usage}`,
      );
  }
}

function parse(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        without: { type: 'string' },
        crds: { type: 'string' },
        controllers: { type: 'string' },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\n${usage}`);
  }
}

function runningLab(dir: string) {
  if (!readLabState(dir))
    throw new Error('No lab is running. Start one with "./yarnw lab up"');
  return connectLab(dir);
}
