import type { Plan, PlanRequest } from 'reconciliation-health-engine';

/**
 * The further clusters that a plan works in, also where it only carries on an earlier decommission that did. A cluster
 * in which it merely waits for a shared parent is not among them.
 */
export function otherClustersOf(
  plan: Plan,
  { decommissioned }: Pick<PlanRequest, 'decommissioned'>,
): string[] | undefined {
  const refs = [
    ...[plan, decommissioned].flatMap(record => [
      ...(record?.removes ?? []),
      ...(record?.component?.roots ?? []),
      ...(record?.component?.otherNamespaces ?? []),
    ]),
    ...(plan.mayRemove ?? []),
    ...(plan.writes ?? []),
    ...(plan.exposes ?? []),
    ...plan.steps.filter(({ verb }) => verb !== 'wait').map(({ ref }) => ref),
  ];
  const names = new Set(refs.flatMap(({ cluster }) => cluster ?? []));
  return names.size > 0 ? [...names].sort() : undefined;
}
