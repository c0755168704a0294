import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import type { LeaseRow } from './tables';

const LEASE_MS = 15_000;
/** Shorter than a lease, so that a replica paused mid-write has lost its row lock when the lease runs out. */
const IDLE_TRANSACTION_MS = 10_000;

export interface Lease {
  resource: string;
  fence: number;
}

export class LeaseLostError extends Error {
  constructor(lease: Lease) {
    super(`Another replica has taken over ${lease.resource}`);
  }
}

/** One replica's view of who works on what. Expiry goes by the database's clock, so replicas' clocks may differ. */
export class LeaseStore {
  private readonly holder = randomUUID();
  private readonly isPostgres: boolean;

  constructor(private readonly db: Knex, private readonly leaseMs = LEASE_MS) {
    this.isPostgres = db.client.dialect === 'postgresql';
  }

  /** Undefined while the resource has a live holder. */
  async acquire(resource: string): Promise<Lease | undefined> {
    await this.table()
      .insert({ resource, holder: '', fence: 0, expires_at: 0 })
      .onConflict('resource')
      .ignore();
    const [row] = await this.table()
      .where({ resource })
      .where('expires_at', '<=', this.fromNow(0))
      .update({
        holder: this.holder,
        fence: this.db.raw('fence + 1'),
        expires_at: this.fromNow(this.leaseMs),
      })
      .returning('fence');
    return row && { resource, fence: row.fence };
  }

  /** Extends those of the leases that nobody has taken over, and returns their resources. */
  async renew(leases: readonly Lease[]): Promise<Set<string>> {
    if (leases.length === 0) return new Set();
    const resources = leases.map(lease => lease.resource);
    const rows = await this.table()
      .where({ holder: this.holder })
      .whereIn('resource', resources)
      .update({ expires_at: this.fromNow(this.leaseMs) })
      .returning('resource');
    return new Set(rows.map(row => row.resource));
  }

  async release({ resource, fence }: Lease): Promise<void> {
    await this.table()
      .where({ resource, fence, holder: this.holder })
      .update({ holder: '', expires_at: 0 });
  }

  /** For a resource that nobody will work on again. */
  async remove({ resource, fence }: Lease): Promise<void> {
    await this.table().where({ resource, fence, holder: this.holder }).delete();
  }

  /** Removes the leases of this kind that have run out. Only for resources that are never used again. */
  async sweep(prefix: string): Promise<void> {
    await this.table()
      .where('resource', 'like', `${prefix}%`)
      .where('expires_at', '<=', this.fromNow(0))
      .delete();
  }

  /** The resources that have a live holder, this replica included. */
  async listHeld(): Promise<Set<string>> {
    const rows = await this.table()
      .where('expires_at', '>', this.fromNow(0))
      .select('resource');
    return new Set(rows.map(row => row.resource));
  }

  /** Runs a transaction during which the lease cannot change hands. Throws `LeaseLostError` if it already has. */
  fenced<T>(
    lease: Lease,
    write: (tx: Knex.Transaction) => Promise<T>,
  ): Promise<T> {
    const { resource, fence } = lease;
    return this.db.transaction(async tx => {
      if (this.isPostgres) {
        await tx.raw(
          `set local idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`,
        );
      }
      const held = await tx<LeaseRow>('leases')
        .where({ resource, fence, holder: this.holder })
        .forKeyShare()
        .first('fence');
      if (!held) throw new LeaseLostError(lease);
      return write(tx);
    });
  }

  private table() {
    return this.db<LeaseRow>('leases');
  }

  private fromNow(millis: number): Knex.Raw {
    const seconds = this.isPostgres
      ? 'extract(epoch from clock_timestamp())'
      : "(julianday('now') - 2440587.5) * 86400";
    return this.db.raw(`cast(${seconds} * 1000 as bigint) + ?`, [millis]);
  }
}

/** Each replica holds one such lease, so that the others can count it. */
export const REPLICA = 'replica:';

export function countReplicas(held: ReadonlySet<string>): number {
  return [...held].filter(name => name.startsWith(REPLICA)).length;
}
