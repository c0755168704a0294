import {
  EntityAutoscalers,
  EntityClusterHealth,
  EntityHealth,
} from 'backstage-plugin-reconciliation-health-common';
import { leftOut } from '../util/leftOut';

const MAX_FINDINGS = 500;
const MAX_SUMMARIES = 200;

/** Those that are well are the first to be left out. */
function firstOf<T>(all: T[], isWell: (one: T) => boolean): T[] {
  return all.length <= MAX_SUMMARIES
    ? all
    : all
        .toSorted((a, b) => Number(isWell(a)) - Number(isWell(b)))
        .slice(0, MAX_SUMMARIES);
}

function cutCluster(cluster: EntityClusterHealth): EntityClusterHealth {
  const { releases, autoscalers } = cluster;
  const omitted = leftOut({
    releases: [releases.length, MAX_SUMMARIES],
    autoscalers: [autoscalers.length, MAX_SUMMARIES],
  });
  return omitted
    ? {
        ...cluster,
        releases: firstOf(releases, ({ state }) => state === 'ready'),
        autoscalers: firstOf(
          autoscalers,
          ({ verdict }) => verdict === 'stable',
        ),
        omitted: { ...cluster.omitted, ...omitted },
      }
    : cluster;
}

/** Bounds the lists of an answer. Its health was worked out from all of them. */
export function cutShort(health: EntityHealth): EntityHealth {
  const { findings, clusters } = health;
  return {
    ...health,
    findings: findings.slice(0, MAX_FINDINGS),
    findingsOmitted:
      findings.length > MAX_FINDINGS
        ? findings.length - MAX_FINDINGS
        : undefined,
    clusters: clusters.map(cutCluster),
  };
}

/** Those that scaled last stay, so that a caller who waits for calm sees that there is none. */
export function cutAutoscalers(
  items: EntityAutoscalers['items'],
): EntityAutoscalers {
  if (items.length <= MAX_SUMMARIES) return { items };
  const movedAt = ({ history }: (typeof items)[number]) =>
    history.findLast(({ from }) => from !== undefined)?.at ?? '';
  return {
    items: items
      .toSorted((a, b) => movedAt(b).localeCompare(movedAt(a)))
      .slice(0, MAX_SUMMARIES),
    omitted: items.length - MAX_SUMMARIES,
  };
}
