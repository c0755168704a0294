import type { SharedObject } from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import type { SharedObjectRow } from './HubListing';

/** Follows what one hub shares with one spoke, and fetches only the objects that have changed. */
export class ShareReader {
  private digest?: string;
  /** By the object's digest. */
  private objects = new Map<string, SharedObject>();

  constructor(
    private readonly rows: Rows,
    private readonly between: { hub: string; spoke: string },
  ) {}

  isAt(digest: string): boolean {
    return digest === this.digest;
  }

  /** `digest` is the share's in the hub's listing. The answer is at least that new. */
  async read(digest: string): Promise<SharedObject[]> {
    this.objects = await this.fetch();
    this.digest = digest;
    return [...this.objects.values()];
  }

  private async fetch(): Promise<Map<string, SharedObject>> {
    const shared = { table: 'shared_objects', where: this.between };
    const objects = new Map<string, SharedObject>();
    const changed: string[] = [];
    for (const row of await this.rows.all<SharedObjectRow>(
      { ...shared, columns: ['object_key', 'digest'] },
      'object_key',
    )) {
      const known = this.objects.get(row.digest);
      if (known) objects.set(row.digest, known);
      else changed.push(row.object_key);
    }
    for (const row of await this.rows.among<SharedObjectRow>(
      shared,
      'object_key',
      changed,
    ))
      objects.set(row.digest, JSON.parse(row.shared));
    return objects;
  }
}
