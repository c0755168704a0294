import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import { derive } from '../access/Visible';
import { ownedRefOf } from '../entities/ownedRefOf';
import type { PluginContext } from '../health/PluginContext';
import { whyNotSilence } from '../silences/whyNotSilence';
import { readHistory } from './readHistory';

const DEFAULT_PAGE_SIZE = 20;

export function addHistoryRoutes(routes: Routes, context: PluginContext): void {
  const { db, filter } = context;
  routes.add('getFindingHistory', async req => {
    const entityRef = entityRefOf(req);
    const credentials = await credentialsOf(context, req);
    const entity = await filter.entity(credentials, entityRef);
    const page = {
      limit: Number(req.query.limit ?? DEFAULT_PAGE_SIZE),
      cursor: req.query.cursor?.toString(),
    };
    return {
      json: await derive(entity, async () => ({
        ...(await readHistory(db, entityRef, page, veiled =>
          filter.others(credentials, veiled),
        )),
        maySilence: !(await whyNotSilence(
          context,
          ownedRefOf(entity),
          credentials,
        )),
      })),
    };
  });
}
