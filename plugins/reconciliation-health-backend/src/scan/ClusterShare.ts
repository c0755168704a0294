/** Long enough for each replica that has room to have had its turn. */
const UNCLAIMED_MS = 6000;
/** A cluster that no other replica took is offered again only after this long. */
const KEEP_ADOPTED_MS = 10 * 60_000;

/** Decides which clusters one replica takes and gives up, so that each holds no more than an even share. */
export class ClusterShare {
  private readonly freeSince = new Map<string, number>();
  private readonly adoptedAt = new Map<string, number>();

  next(state: {
    /** Those that this replica could scan. */
    wanted: readonly string[];
    own: readonly string[];
    /** Those of `wanted` that no replica holds. */
    free: readonly string[];
    replicas: number;
    now: number;
  }): { take: string[]; leave?: string } {
    const { wanted, own, free, replicas, now } = state;
    for (const cluster of this.freeSince.keys())
      if (!free.includes(cluster)) this.freeSince.delete(cluster);

    const share = Math.ceil(wanted.length / Math.max(replicas, 1));
    const take: string[] = [];
    for (const cluster of free) {
      const since = this.freeSince.get(cluster) ?? now;
      this.freeSince.set(cluster, since);
      if (own.length + take.length < share) {
        take.push(cluster);
      } else if (now - since >= UNCLAIMED_MS) {
        // The others may have another config, as during a rollout.
        take.push(cluster);
        this.adoptedAt.set(cluster, now);
      }
    }

    const isAdopted = (cluster: string) =>
      now - (this.adoptedAt.get(cluster) ?? -Infinity) < KEEP_ADOPTED_MS;
    const movable = own.filter(cluster => !isAdopted(cluster));
    return { take, leave: movable.length > share ? movable.at(-1) : undefined };
  }
}
