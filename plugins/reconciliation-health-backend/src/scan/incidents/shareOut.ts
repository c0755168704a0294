import {
  isRelatedSuffering,
  isSameSuffering,
  type Suffering,
} from 'reconciliation-health-engine';
import type { StoredSufferer } from '../../database/StoredSufferer';
import type { Sighting } from './Sighting';

/**
 * Divides a finding's objects among the sufferers that it is about, oldest first, so that a shared cause fuses none of them.
 * The `rest` are its new victims: a node that dies under a broken workload is news for the healthy one beside it.
 */
export function shareOut(
  sighting: Sighting,
  sufferers: readonly StoredSufferer[],
): { shares: Map<StoredSufferer, Sighting>; rest?: Sighting } {
  if (sufferers.length === 0) return { shares: new Map(), rest: sighting };
  const { finding, suffering } = sighting;
  const core = suffering.filter(({ isCore }) => isCore);
  const holderOf = (one: Suffering) =>
    [isSameSuffering, isRelatedSuffering]
      .map(test =>
        sufferers.find(known => known.suffering.some(own => test(own, one))),
      )
      .find(Boolean);
  const isOfOneManager = core.some(
    ({ isManager, isMember }) => isManager || !isMember,
  );
  const holders = core.map(holderOf);
  const heir =
    sufferers.find(({ explanations }) => explanations[0].id === finding.id) ??
    sufferers.find(known => isOfOneManager || !holders.includes(known));
  const byHolder = Map.groupBy(core, (_, index) => holders[index] ?? heir);
  const narrowedTo = (own: Suffering[] = []) => ({
    ...sighting,
    suffering: [...own, ...suffering.filter(({ isCore }) => !isCore)],
  });
  return {
    shares: new Map(sufferers.map(one => [one, narrowedTo(byHolder.get(one))])),
    rest: byHolder.has(undefined)
      ? narrowedTo(byHolder.get(undefined))
      : undefined,
  };
}
