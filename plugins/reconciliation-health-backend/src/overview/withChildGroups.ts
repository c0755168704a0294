import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { RELATION_PARENT_OF } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { inBatches } from '../database/inBatches';
import { getEntities } from '../entities/getEntities';

/** The groups with all below them, as far as the catalog shows them to the caller. */
export async function withChildGroups(
  catalog: CatalogService,
  groups: readonly string[],
  credentials: BackstageCredentials,
): Promise<string[]> {
  const found = new Set(groups);
  let level = [...found];
  while (level.length > 0) {
    const children: string[] = [];
    await inBatches(level, async entityRefs => {
      const entities = await getEntities(
        catalog,
        { entityRefs, fields: ['relations'] },
        credentials,
      );
      for (const { type, targetRef } of entities.flatMap(
        one => one?.relations ?? [],
      ))
        if (type === RELATION_PARENT_OF)
          children.push(targetRef.toLocaleLowerCase('en-US'));
    });
    level = [...new Set(children)].filter(ref => !found.has(ref));
    for (const ref of level) found.add(ref);
  }
  return [...found];
}
