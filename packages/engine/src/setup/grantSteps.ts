import type { AccessNeed } from '../model/Access';
import { groupBy, unique } from '../model/util/collections';
import { code } from '../model/util/wording';
import type { FixStep } from './Setup';

export type Account = 'reader' | 'actor';

const RELEASE = 'reconciliation-health';

/** Helm refuses to take over an account that it did not make. */
export const FROM_FILES =
  'If the account comes from the files in `rbac/`, first move to the chart as `docs/cluster-access.md` says.';

function serviceAccountOf(user: string | undefined) {
  const [, namespace, name] =
    /^system:serviceaccount:([a-z0-9-]+):([a-z0-9.-]+)$/.exec(user ?? '') ?? [];
  return name ? { namespace, name } : undefined;
}

export function isChartAccount(
  user: string | undefined,
  account: Account,
): boolean {
  return serviceAccountOf(user)?.name === account;
}

/** A `--set` option. What is no plain flag goes as JSON, in quotes that a shell leaves alone. */
export function setOption(value: string, to: unknown = true): string {
  if (to === true) return `--set ${value}=true`;
  const assignment = `${value}=${JSON.stringify(to)}`;
  return `--set-json '${assignment.replaceAll("'", `'\\''`)}'`;
}

/** Installs the chart, or changes only these values of it. `user` tells in which namespace it is. */
export function helmCommand(
  options: readonly string[],
  account: Account,
  user: string | undefined,
): string {
  const known = serviceAccountOf(user);
  const namespace = known?.name === account ? known.namespace : RELEASE;
  return [
    `helm upgrade --install ${RELEASE} "$CHECKOUT/charts/${RELEASE}"`,
    `--namespace ${namespace} --create-namespace --reuse-values`,
    ...unique(options),
  ].join(' \\\n  ');
}

export function subjectOf(user: string): object {
  const account = serviceAccountOf(user);
  return account
    ? { kind: 'ServiceAccount', ...account }
    : { kind: 'User', name: user };
}

export function resourceNameOf({ group, resource }: AccessNeed): string {
  return group ? `${resource}.${group}` : resource;
}

/** For those who keep their own roles. */
export function rulesStep(
  needs: readonly AccessNeed[],
  user: string | undefined,
): FixStep {
  const list = (items: string[]) =>
    `[${unique(items)
      .sort()
      .map(item => JSON.stringify(item))
      .join(', ')}]`;
  const resources = [...groupBy(needs, resourceNameOf).values()].map(same => ({
    ...same[0],
    verbs: list(same.map(({ verb }) => verb)),
  }));
  const rules = [
    ...groupBy(resources, ({ group, verbs }) => `${group} ${verbs}`).values(),
  ].map(
    same =>
      `  - apiGroups: ${list([same[0].group])}\n` +
      `    resources: ${list(same.map(({ resource }) => resource))}\n` +
      `    verbs: ${same[0].verbs}`,
  );
  return {
    text: `Or, without the chart, add to a ClusterRole that is bound to ${
      user ? code(user) : 'the credential'
    }:`,
    snippet: ['rules:', ...rules].join('\n'),
  };
}
