import { ClusterRequestError } from '../connection/ClusterRequestError';

const defaultMaxObjects = 500_000;
/** Each try reads up to the limit again. */
const retryAfterMs = 10 * 60_000;

export class QuotaExceededError extends ClusterRequestError {}

/** Bounds the objects that the collections of one cluster hold together, and with that their memory. */
export class ObjectQuota {
  private readonly counts = new Map<object, number>();
  private total = 0;

  constructor(private readonly maxObjects = defaultMaxObjects) {}

  /** Notes how many a collection holds now. Past the limit it throws, and the collection has to drop them all. */
  hold(collection: object, count: number): void {
    this.release(collection);
    if (this.total + count > this.maxObjects) {
      throw new QuotaExceededError(
        `The cluster has more than the limit of ${this.maxObjects} objects. Read fewer namespaces.`,
        { retryAfterMs },
      );
    }
    this.counts.set(collection, count);
    this.total += count;
  }

  release(collection: object): void {
    this.total -= this.counts.get(collection) ?? 0;
    this.counts.delete(collection);
  }
}
