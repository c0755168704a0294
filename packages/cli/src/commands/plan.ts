import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import {
  makePlan,
  type NotChecked,
  type Plan,
  plannableActions,
  type PlanTarget,
  type PlanResult,
  type Snapshot,
} from 'reconciliation-health-engine';
import { type Input, readSource } from '../input/readInput';
import { readOtherClusters } from '../input/readOtherClusters';
import { InputError } from '../input/InputError';
import { formatPlan } from '../output/formatPlan';
import { paragraph } from '../output/layout';
import { printableJson } from '../output/printable';
import type { Terminal } from '../output/Terminal';
import { type Command, exitCodes } from './Command';
import {
  parseAction,
  parseArguments,
  parseNow,
  parseOutput,
  parsePlanOptions,
  parseTarget,
  sharedOptions,
} from './options';
import { warn } from './warn';

const help = `Usage: reconciliation-health plan ACTION --target TARGET [FILE...|-] [OPTIONS]

Shows what an action would do, and changes nothing. Files count as the whole cluster.

Actions:
${paragraph(plannableActions.join(', '), 1).join('\n')}

The target of decommission and finalize is the component's root. That of reattach-data and
purge-data is a retained volume.

Options:
      --target TARGET    Kind/namespace/name, or Kind/name if it has no namespace
      --skip-teardown    For decommission: leave out the teardown Job
      --trial-days N     For decommission: only switch the component off for this long first
      --namespaces A,B   For decommission and finalize: only what is in these namespaces
      --pause            For rollback: first pause the GitOps object that would undo it
      --to NS[/NAME]     For reattach-data: the namespace and claim to reserve the data for
      --kubeconfig FILE  Read a live cluster instead of files
      --context NAME     Use this context of the kubeconfig
      --other-cluster NAME=FILE
                         A cluster that this one deploys to or is managed from. May be repeated
      --now TIME         Plan as of this time, such as 2026-03-01T12:00:00Z
  -o, --output FORMAT    text (the default) or json
  -h, --help             Show this text

Exit code 0: no blocker. 1: there is one. 2: bad input.
`;

export const plan: Command = {
  name: 'plan',
  summary: 'Show what an action would do, without doing it',
  run,
};

async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    ...sharedOptions,
    target: { type: 'string' },
    'skip-teardown': { type: 'boolean' },
    'trial-days': { type: 'string' },
    namespaces: { type: 'string' },
    pause: { type: 'boolean' },
    to: { type: 'string' },
  });
  if (values.help) {
    await terminal.print(help);
    return exitCodes.fine;
  }
  const [actionName, ...files] = positionals;
  const action = parseAction(actionName);
  const target = parseTarget(values.target);
  const options = parsePlanOptions(action, values);
  const output = parseOutput(values.output);
  const now = parseNow(values.now);
  const elsewhere = await readOtherClusters(values['other-cluster'], terminal);
  await warn(elsewhere.skipped, terminal);
  const others = elsewhere.others.map(other => ({ ...other, whole: true }));
  const decide = (snapshot: Snapshot): PlanResult => {
    const result = makePlan(
      { ...snapshot, others },
      { action, target, options },
      now,
    );
    return {
      ...result,
      plan: blockedBy(elsewhere.skipped, result.plan),
      needs: result.needs.filter(({ cluster }) => !cluster),
    };
  };

  const preview = await readSource({ ...values, files }, terminal, {
    async fromFiles(input) {
      await warn(input.skipped, terminal);
      return planFromFiles(input, target, decide);
    },
    fromCluster: async connection =>
      (
        await readForPlan(connection, decide)
      ).result.plan,
  });
  if (
    !preview ||
    (!preview.target &&
      preview.blockers.some(({ code }) => code === 'not-found'))
  ) {
    const place = values.kubeconfig === undefined ? 'input' : 'cluster';
    const hint = target.namespace
      ? ''
      : ' If it has a namespace, write Kind/namespace/name.';
    throw new InputError(`${values.target} is not in the ${place}.${hint}`);
  }

  await terminal.print(
    output === 'json' ? printableJson(preview) : formatPlan(preview, terminal),
  );
  return preview.blockers.length > 0
    ? exitCodes.needsAttention
    : exitCodes.fine;
}

/** Gives nothing if the target is not among the objects. */
function planFromFiles(
  { snapshot, skipped }: Input,
  target: PlanTarget,
  decide: (snapshot: Snapshot) => PlanResult,
): Plan | undefined {
  const isPresent = snapshot.objects.some(
    ({ kind, namespace, name }) =>
      kind.toLowerCase() === target.kind.toLowerCase() &&
      namespace === target.namespace &&
      name === target.name,
  );
  if (!isPresent) return undefined;
  return blockedBy(skipped, decide({ ...snapshot, whole: true }).plan);
}

/** What was skipped could be anything, such as a protected object or a running pod. */
function blockedBy(skipped: NotChecked[], result: Plan): Plan {
  if (skipped.length === 0) return result;
  const unread = skipped.map(({ reason }) => ({
    code: 'incomplete-read',
    message: `The plan needs the whole input. ${reason}`,
  }));
  return { ...result, blockers: [...unread, ...result.blockers], steps: [] };
}
