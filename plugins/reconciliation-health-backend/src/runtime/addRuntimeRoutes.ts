import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import {
  InputError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type { EntityObjects } from 'backstage-plugin-reconciliation-health-common';
import type { Request } from 'express';
import { formatRef } from 'reconciliation-health-engine';
import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import { derive, type Visible } from '../access/Visible';
import { audited, type AuditEventId } from '../access/audited';
import { ReadOnlyClusters } from '../clusters/ReadOnlyClusters';
import { isStale } from '../clusters/isStale';
import { ClusterStore } from '../database/ClusterStore';
import {
  readTrees,
  type StoredObject,
  type StoredTree,
} from '../database/readTrees';
import { hashQuery } from '../entities/EntityQuery';
import { readEntityQuery } from '../entities/readEntityQuery';
import type { PluginContext } from '../health/PluginContext';
import { linksOfObject } from '../health/links';
import { ObjectInspector } from './ObjectInspector';
import { readChanges } from './readChanges';

const DEFAULT_PAGE_SIZE = 20;

export function addRuntimeRoutes(
  routes: Routes,
  context: PluginContext & { readOnlyClusters: ReadOnlyClusters },
): void {
  const { auditor, db, filter, settings } = context;
  const inspector = new ObjectInspector(context.readOnlyClusters);

  async function authorize(request: Request) {
    const credentials = await credentialsOf(context, request);
    return {
      credentials,
      entity: await filter.entity(credentials, entityRefOf(request)),
    };
  }

  async function treesOf(entity: Entity): Promise<Map<string, StoredTree>> {
    const reading = readEntityQuery(entity, settings);
    return reading.state === 'valid'
      ? readTrees(db, stringifyEntityRef(entity), hashQuery(reading.query))
      : new Map();
  }

  /** Only an object that the last scan found for the entity can be asked about. */
  function inspected<T extends object>(
    eventId: AuditEventId,
    read: (
      asked: Awaited<ReturnType<typeof authorize>> & {
        cluster: string;
        object: StoredObject;
      },
    ) => Promise<Visible<T>>,
  ) {
    return async (request: Request) => {
      const [asked, uid] = [
        String(request.query.cluster),
        String(request.query.uid),
      ];
      const meta = { entityRef: entityRefOf(request), cluster: asked, uid };
      const json = await audited(
        auditor,
        { eventId, request, meta },
        async facts => {
          const caller = await authorize(request);
          const object = (await treesOf(caller.entity))
            .get(asked)
            ?.objects.find(({ ref }) => ref.uid === uid);
          if (!object)
            throw new NotFoundError(
              'That object has gone, or is not among this entity’s.',
            );
          facts.object = formatRef(object.ref);
          return read({
            ...caller,
            object,
            cluster: object.ref.cluster ?? asked,
          });
        },
      );
      return { json };
    };
  }

  routes.add('getEntityObjects', async request => {
    const { entity } = await authorize(request);
    const json = await derive(
      entity,
      async (): Promise<EntityObjects> => ({
        clusters: [...(await treesOf(entity))].map(
          ([name, { objects, omitted }]) => ({
            name,
            omitted,
            objects: objects.map(({ owners: _owners, ...object }) => ({
              ...object,
              links: linksOfObject(settings.links, object.ref, {
                cluster: name,
                entity: entity.metadata.name,
              }),
            })),
          }),
        ),
      }),
    );
    return { json };
  });

  routes.add('listChanges', async request => {
    const { entity } = await authorize(request);
    const page = {
      limit: Number(request.query.limit ?? DEFAULT_PAGE_SIZE),
      cursor: request.query.cursor?.toString(),
    };
    return {
      json: await derive(entity, () =>
        readChanges(db, stringifyEntityRef(entity), page),
      ),
    };
  });

  routes.add(
    'getPodLogs',
    inspected('logs-read', async ({ credentials, entity, cluster, object }) => {
      if (object.ref.kind !== 'Pod')
        throw new InputError(
          `Only a pod has logs, and this is a ${object.ref.kind}.`,
        );
      return filter.podLogs(credentials, entity, object, async () => {
        const scanned = (await new ClusterStore(db).list()).find(
          ({ name }) => name === cluster,
        );
        if (!scanned || isStale(scanned, Date.now(), settings.staleAfterMs))
          throw new ServiceUnavailableError(
            `Cluster \`${cluster}\` has no recent scan, so it is not known who owns the pod now.`,
          );
        return inspector.logs(cluster, object.ref);
      });
    }),
  );

  routes.add(
    'getObjectEvents',
    inspected('events-read', ({ entity, cluster, object }) =>
      derive(entity, () => inspector.events(cluster, object.ref)),
    ),
  );
}
