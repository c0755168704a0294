import type { HistoryEntry } from '../kinds/flux/releaseIdentityOf';
import { change } from './differencesBetween';

/** What one revision of a HelmRelease does otherwise than an earlier one, as clauses. */
export function releaseDifferences(
  before: HistoryEntry,
  after: HistoryEntry,
): string[] {
  return [
    ...change('the chart', before.chartName, after.chartName),
    ...change('the chart version', before.chartVersion, after.chartVersion),
    ...change('the app version', before.appVersion, after.appVersion),
    ...(before.configDigest === after.configDigest
      ? []
      : ['changes the values']),
  ];
}
