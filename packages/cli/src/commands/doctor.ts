import { judgeSetup, worstSetupStatus } from 'reconciliation-health-engine';
import { InputError } from '../input/InputError';
import { readCatalog } from '../input/readCatalog';
import { formatSetup } from '../output/formatSetup';
import { printableJson } from '../output/printable';
import type { Terminal } from '../output/Terminal';
import { type Command, exitCodes } from './Command';
import { examineContexts } from './examineContexts';
import { catalogCheckOf, catalogFactsOf } from './matchCatalog';
import { parseArguments, parseNamespace, parseOutput } from './options';

const help = `Usage: reconciliation-health doctor --kubeconfig FILE [OPTIONS]

Says for each cluster whether it is reached, what cannot be read, which actions a credential allows
and how many entities its objects match, with the fix for each gap. Changes nothing.

Options:
      --kubeconfig FILE         The credential that Backstage reads with
      --context NAME            Check this context, not the current one. May be repeated
  -n, --namespace NAME          Reading is limited to this namespace. May be repeated
      --action-kubeconfig FILE  The credential for actions, under the same context names
      --action-context NAME     The context for actions. Give one for each --context, in the same order
      --catalog FILE            Match the entities of this catalog-info.yaml. May be repeated
      --timeout SECONDS         For a cluster's answers about the credentials (default 20)
  -o, --output FORMAT           text (the default) or json
  -h, --help                    Show this text

Exit code 0: nothing needs a fix. 1: something does, or could not be checked. 2: bad input.
`;

export const doctor: Command = {
  name: 'doctor',
  summary: 'Check what a credential can read and do, and how to fix each gap',
  run,
};

function parseTimeout(seconds = '20'): number {
  if (/^[1-9]\d{0,2}$/.test(seconds)) return Number(seconds) * 1000;
  throw new InputError(
    `--timeout must be a whole number of seconds from 1 to 999, not "${seconds}".`,
  );
}

function parseContexts(values: {
  kubeconfig?: string;
  context?: string[];
  'action-kubeconfig'?: string;
  'action-context'?: string[];
}) {
  const { kubeconfig } = values;
  const names: (string | undefined)[] = values.context ?? [undefined];
  const { 'action-kubeconfig': file, 'action-context': acting } = values;
  if (kubeconfig === undefined)
    throw new InputError('Give --kubeconfig. There is no default.');
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated !== undefined)
    throw new InputError(`--context "${repeated}" is given twice.`);
  if (acting && acting.length !== names.length)
    throw new InputError(
      'Give one --action-context for each --context, in the same order.',
    );
  return names.map((context, at) => ({
    reader: { kubeconfig, context },
    actor:
      file === undefined && !acting
        ? undefined
        : { kubeconfig: file ?? kubeconfig, context: acting?.[at] ?? context },
  }));
}

async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    kubeconfig: { type: 'string' },
    context: { type: 'string', multiple: true },
    namespace: { type: 'string', short: 'n', multiple: true },
    'action-kubeconfig': { type: 'string' },
    'action-context': { type: 'string', multiple: true },
    catalog: { type: 'string', multiple: true },
    timeout: { type: 'string' },
    output: { type: 'string', short: 'o' },
    help: { type: 'boolean', short: 'h' },
  });
  if (values.help) {
    await terminal.print(help);
    return exitCodes.fine;
  }
  if (positionals.length > 0)
    throw new InputError(
      `doctor checks live clusters, and "${positionals[0]}" belongs to no option. Each catalog file needs its own --catalog.`,
    );
  const output = parseOutput(values.output);
  const timeoutMs = parseTimeout(values.timeout);
  const contexts = parseContexts(values);
  values.namespace?.forEach(parseNamespace);
  const namespaces = values.namespace && [...new Set(values.namespace)];
  const entities =
    values.catalog && (await readCatalog(values.catalog, terminal.stdin));

  const examined = await examineContexts(contexts, {
    namespaces,
    timeoutMs,
    entities,
  });
  const clusters = examined.map(({ facts, search }) =>
    judgeSetup({
      ...facts,
      catalog: entities && catalogFactsOf(entities, search),
    }),
  );
  const catalog = entities && catalogCheckOf(entities, examined);
  const status = worstSetupStatus(
    [...clusters, ...(catalog ? [catalog] : [])].map(one => one.status),
  );
  const report = { status, clusters, catalog };
  await terminal.print(
    output === 'json' ? printableJson(report) : formatSetup(report, terminal),
  );
  return status === 'ok' ? exitCodes.fine : exitCodes.needsAttention;
}
