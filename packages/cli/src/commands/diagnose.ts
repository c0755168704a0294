import {
  evaluate,
  formatRef,
  needsAttention,
  toDiagnosis,
} from 'reconciliation-health-engine';
import { readInput } from '../input/readInput';
import { readOtherClusters } from '../input/readOtherClusters';
import { earliestReadOf } from '../input/earliestReadOf';
import { InputError } from '../input/InputError';
import { formatDiagnosis } from '../output/formatDiagnosis';
import { printableJson } from '../output/printable';
import type { Terminal } from '../output/Terminal';
import { type Command, exitCodes } from './Command';
import { narrowToNamespace } from './narrowToNamespace';
import {
  parseArguments,
  parseNamespace,
  parseNow,
  parseOutput,
  sharedOptions,
} from './options';
import { warn } from './warn';

const help = `Usage: reconciliation-health diagnose [FILE...|-] [OPTIONS]

A FILE is what "kubectl get -o yaml" or "-o json" prints; - is standard input.

Options:
      --kubeconfig FILE  Read a live cluster instead of files. Changes nothing
      --context NAME     Use this context of the kubeconfig
      --other-cluster NAME=FILE
                         A cluster that this one deploys to or is managed from. May be repeated
  -n, --namespace NAME   Report only what concerns this namespace
      --now TIME         Judge as of this time, such as 2026-03-01T12:00:00Z
  -o, --output FORMAT    text (the default) or json
  -h, --help             Show this text

Exit code 0: nothing at warning or above. 1: there is. 2: bad input.
`;

export const diagnose: Command = {
  name: 'diagnose',
  summary: 'Find what is stuck in files or a cluster, and why',
  run,
};

async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals: files } = parseArguments(args, {
    ...sharedOptions,
    namespace: { type: 'string', short: 'n' },
  });
  if (values.help) {
    await terminal.print(help);
    return exitCodes.fine;
  }
  const output = parseOutput(values.output);
  const now = parseNow(values.now);
  const namespace = parseNamespace(values.namespace);

  const elsewhere = await readOtherClusters(values['other-cluster'], terminal);
  const input = await readInput({ ...values, files, namespace }, terminal);
  const skipped = [...input.skipped, ...elsewhere.skipped];
  const dumps = [
    ...(values.kubeconfig ? [] : [input.snapshot]),
    ...elsewhere.others,
  ];
  const readAt = values.now ? now : earliestReadOf(dumps, now);
  const evaluation = evaluate(
    { ...input.snapshot, others: elsewhere.others },
    { now, observations: { readAt } },
  );
  const gaps = [
    ...skipped,
    ...evaluation.ruleErrors.map(({ rule, ref, message }) => ({
      kind: ref.kind,
      reason: `The rule ${rule} failed on ${formatRef(ref)}: ${message}`,
    })),
  ];
  await warn(gaps, terminal);

  const whole = toDiagnosis(evaluation);
  const diagnosis = {
    ...(namespace ? narrowToNamespace(whole, namespace) : whole),
    notChecked: [...skipped, ...whole.notChecked],
  };
  // A mistyped namespace must not pass for a healthy one.
  if (diagnosis.objects.length === 0 && diagnosis.findings.length === 0) {
    throw new InputError(
      namespace
        ? `No object was read in namespace ${namespace}.`
        : 'The input holds no object that can be judged.',
    );
  }

  await terminal.print(
    output === 'json'
      ? printableJson(diagnosis)
      : formatDiagnosis(diagnosis, terminal),
  );
  return diagnosis.findings.some(needsAttention)
    ? exitCodes.needsAttention
    : exitCodes.fine;
}
