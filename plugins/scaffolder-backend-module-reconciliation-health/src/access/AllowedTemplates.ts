import { resolve, sep } from 'node:path';
import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import type { Config } from '@backstage/config';
import { NotAllowedError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { ActionContext } from '@backstage/plugin-scaffolder-node';

const CONFIG_KEY = 'reconciliationHealth.scaffolder.allowedTemplates';

/** A step down a path: no dot segment, escape, query or separator of another system. */
const PLAIN_SEGMENT = /^\.?[\w@+-][\w@+.-]*$/;

/**
 * The templates that may write. An author can set `backstage.io/source-location`, and with it `templateInfo.baseUrl`,
 * and whatever a listed location links to inherits its `managed-by-origin-location`. So only `managed-by-location`
 * counts, which the catalog overwrites on every entity that it reads from a location.
 */
export class AllowedTemplates {
  static fromConfig(config: Config, catalog: CatalogService): AllowedTemplates {
    const entries = config.getOptionalStringArray(CONFIG_KEY) ?? [];
    return new AllowedTemplates(entries.map(normalize), catalog);
  }

  private constructor(
    private readonly entries: string[],
    private readonly catalog: CatalogService,
  ) {}

  /** Proves nothing in a dry run, whose template is the request's own. */
  async assertListed(
    template: ActionContext<{}>['templateInfo'],
    credentials: BackstageCredentials,
  ): Promise<void> {
    // The metadata was copied from the catalog together with the steps that now run.
    const started = template?.entity?.metadata;
    const location = started?.annotations?.[ANNOTATION_LOCATION];
    if (!template || !location || !this.lists(location)) {
      throw new NotAllowedError(
        `This template may not change a cluster: its location (${
          location ?? 'unknown'
        }) is not listed in ${CONFIG_KEY}.`,
      );
    }

    const { items, rootEntityRef } = await this.catalog.getEntityAncestors(
      { entityRef: template.entityRef },
      { credentials },
    );
    const current = items.find(
      ({ entity }) => stringifyEntityRef(entity) === rootEntityRef,
    );
    // An entity without a parent comes straight from a provider, which may pass its author's annotations on.
    if (
      !current?.parentEntityRefs.length ||
      current.entity.metadata.uid !== started.uid ||
      current.entity.metadata.annotations?.[ANNOTATION_LOCATION] !== location
    ) {
      throw new NotAllowedError(
        `This template may not change a cluster: the catalog does not read ${template.entityRef} from ${location}.`,
      );
    }
  }

  private lists(location: string): boolean {
    return this.entries.some(entry =>
      entry.endsWith('/')
        ? location.startsWith(entry) &&
          location
            .slice(entry.length)
            .split('/')
            .every(segment => PLAIN_SEGMENT.test(segment))
        : location === entry,
    );
  }
}

/** As in `catalog.locations`, a file is relative to the backend's working directory. */
function normalize(entry: string): string {
  const [, path] = /^file:(.+)$/.exec(entry) ?? [];
  if (path) return `file:${resolve(path)}${path.endsWith('/') ? sep : ''}`;
  if (/^url:https?:\/\/[^/]+\/[^/]/.test(entry)) return entry;
  throw new Error(
    `${CONFIG_KEY} has "${entry}". Expected "url:https://HOST/PATH" or "file:PATH".`,
  );
}
