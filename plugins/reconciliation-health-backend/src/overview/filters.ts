import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import type { OverviewFilter } from 'backstage-plugin-reconciliation-health-common';
import { isInAny } from '../health/sumUpEnvironments';
import { matchesCode } from '../util/matchesCode';
import type { OverviewRow } from './OverviewRow';
import type { RowFinding } from './RowFinding';

type Test<T> = (value: T) => boolean;

/** Its owners are full refs. `ownershipRefs` are the caller's, for `mine`. */
export function rowFilter(
  filter: OverviewFilter,
  ownershipRefs: readonly string[],
): Test<OverviewRow> {
  const { mine, cluster, health, code, cause, deletion } = filter;
  const owners = new Set(filter.owner);
  const systems = toRefs('system', 'system', filter.system);
  const text = filter.text?.trim().toLocaleLowerCase('en-US');
  const asksForFinding = Boolean(code?.length || cause);
  const isWanted = findingFilter(filter);
  return ({ entity, item, findings }) =>
    (owners.size === 0 || entity.owners.some(ref => owners.has(ref))) &&
    (!mine || entity.owners.some(ref => ownershipRefs.includes(ref))) &&
    (!systems?.length || systems.includes(entity.system ?? '')) &&
    (!health?.length || health.includes(item.health)) &&
    (!deletion?.length ||
      deletion.includes(item.deletion?.phase ?? 'active')) &&
    (!cluster?.length || item.clusters.some(c => cluster.includes(c.name))) &&
    (!text ||
      entity.searchText.includes(text) ||
      (/[:/]/.test(text) && entity.ref.includes(text))) &&
    (!asksForFinding || findings.some(isWanted));
}

/** The parts of a filter that a single finding can meet. A code may end in `*`. */
export function findingFilter({
  cluster,
  code,
  cause,
  environment,
}: OverviewFilter): Test<
  Pick<RowFinding, 'cluster' | 'code' | 'environments' | 'key'>
> {
  return finding =>
    isInAny(finding, environment) &&
    (!cluster?.length || cluster.includes(finding.cluster)) &&
    (!cause || cause === finding.key) &&
    (!code?.length || code.some(wanted => matchesCode(wanted, finding.code)));
}

/** Whether it asks for something that only an entity has. */
export function needsEntity(filter: OverviewFilter): boolean {
  const { mine, owner, system, health, deletion, text } = filter;
  return Boolean(
    mine || [owner, system, health, deletion, text].some(part => part?.length),
  );
}

export function toRefs(
  parameter: string,
  defaultKind: string,
  values?: string[],
) {
  return values?.map(value => {
    try {
      return stringifyEntityRef(parseEntityRef(value, { defaultKind }));
    } catch {
      throw new InputError(`The ${parameter} "${value}" is not an entity ref.`);
    }
  });
}
