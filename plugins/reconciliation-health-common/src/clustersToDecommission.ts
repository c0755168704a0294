import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import { EntityClusterHealth, EntityHealth } from './EntityHealth';
import { clustersOf } from './clustersOf';
import { decommissionsIn } from './decommissionsIn';
import { ActionAvailability, OperationSummary } from './operations';

/**
 * Why this cluster may hold more of an entity than it shows.
 *
 * @public
 */
export function whyInDoubt(cluster: EntityClusterHealth): string | undefined {
  if (cluster.stale)
    return `Cluster ${cluster.name} ${
      cluster.missing ? 'is missing' : 'has no current reading'
    }.${cluster.error ? ` ${cluster.error}` : ''}`;
  const gap = cluster.notChecked.find(({ needed }) => needed);
  return gap && `${gap.kind} was not read in cluster ${cluster.name}.`;
}

/**
 * The clusters that hold an entity, and those in which a decommission awaits its finalize. It refuses to guess,
 * since a cluster that was passed over would keep a part of the component running.
 *
 * @public
 */
export async function clustersToDecommission(
  entityRef: string,
  environment: string | undefined,
  read: {
    health(): Promise<EntityHealth>;
    /** Newest first. */
    history(): Promise<OperationSummary[]>;
    availability(): Promise<ActionAvailability>;
  },
): Promise<string[]> {
  const { clusters, selection } = await read.health();
  const history = await read.history();
  const only = environment
    ? (await read.availability()).environments?.find(
        ({ name }) => name === environment,
      )?.clusters
    : undefined;
  if (environment && !only)
    throw new InputError(`There is no environment ${environment}.`);

  const isWanted = (name: string) => only?.includes(name) ?? true;
  const isOpen = (name: string) =>
    decommissionsIn(history, name)
      .slice(0, 1)
      .some(({ finalize }) => !finalize);
  const holding = new Set(
    [
      ...clusters
        .filter(({ objectCount }) => objectCount > 0)
        .map(({ name }) => name),
      ...[...new Set(history.flatMap(clustersOf))].filter(isOpen),
    ].filter(isWanted),
  );
  const doubt =
    selection.state === 'pending'
      ? 'It has not been looked for yet.'
      : clusters
          .filter(({ name }) => isWanted(name) && !holding.has(name))
          .map(whyInDoubt)
          .find(Boolean);
  if (doubt)
    throw new ConflictError(
      `Cannot tell which clusters hold ${entityRef}. ${doubt} Try again later, or name a cluster.`,
    );
  const why =
    (selection.state === 'invalid' && selection.message) ||
    (selection.state === 'selected' && selection.whyNoCluster);
  if (holding.size === 0)
    throw new NotFoundError(
      `No cluster ${
        environment ? `of environment ${environment} ` : ''
      }holds ${entityRef}.${why ? ` ${why}` : ''}`,
    );
  return [...holding].sort();
}
