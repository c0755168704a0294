import { parseEntityRef } from '@backstage/catalog-model';
import { ConflictError, NotFoundError } from '@backstage/errors';
import type { Session } from '../access/Session';
import { listDecommissions } from './listDecommissions';
import { whyInDoubt } from './whyInDoubt';

/** Refuses to guess: a cluster that was passed over would keep a part of the component running. */
export async function clustersHolding(
  session: Session,
  entityRef: string,
): Promise<string[]> {
  const entity = parseEntityRef(entityRef);
  const { clusters, selection } = await session.call((client, options) =>
    client.getEntityHealth(entity, options),
  );
  const decommissions = await listDecommissions(session, entity);
  const holding = new Set([
    ...clusters.filter(one => one.objectCount > 0).map(({ name }) => name),
    ...decommissions.filter(one => !one.isFinalized).map(one => one.cluster),
  ]);

  const doubt =
    selection.state === 'pending'
      ? 'It has not been looked for yet.'
      : clusters
          .filter(({ name }) => !holding.has(name))
          .map(whyInDoubt)
          .find(Boolean);
  if (doubt) {
    throw new ConflictError(
      `Cannot tell which clusters hold ${entityRef}. ${doubt} Try again later, or name a cluster.`,
    );
  }
  if (holding.size === 0) {
    throw new NotFoundError(
      `No cluster holds ${entityRef}.${
        selection.state === 'invalid' ? ` ${selection.message}` : ''
      }`,
    );
  }
  return [...holding].sort();
}
