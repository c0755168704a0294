import type { Knex } from 'knex';
import type { SharedObject } from 'reconciliation-health-engine';
import { inBatches } from '../../database/inBatches';
import type { SharedObjectRow } from './HubListing';

/** Follows what one hub shares with one spoke, and fetches only the objects that have changed. */
export class ShareReader {
  private digest?: string;
  /** By the object's digest. */
  private objects = new Map<string, SharedObject>();

  constructor(
    private readonly db: Knex,
    private readonly between: { hub: string; spoke: string },
  ) {}

  /** `digest` is the share's in the hub's listing. The answer is at least that new. */
  async read(digest: string): Promise<SharedObject[]> {
    if (digest !== this.digest) {
      this.objects = await this.fetch();
      this.digest = digest;
    }
    return [...this.objects.values()];
  }

  private async fetch(): Promise<Map<string, SharedObject>> {
    const rows = () =>
      this.db<SharedObjectRow>('shared_objects').where(this.between);
    const objects = new Map<string, SharedObject>();
    const changed: string[] = [];
    for (const row of await rows().select('object_key', 'digest')) {
      const known = this.objects.get(row.digest);
      if (known) objects.set(row.digest, known);
      else changed.push(row.object_key);
    }
    await inBatches(changed, async keys => {
      for (const row of await rows().whereIn('object_key', keys))
        objects.set(row.digest, JSON.parse(row.shared));
    });
    return objects;
  }
}
