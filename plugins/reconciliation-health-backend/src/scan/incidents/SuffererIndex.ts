import { Knots, refKey } from 'reconciliation-health-engine';
import { StoredSufferer } from '../../database/StoredSufferer';
import { Sighting } from './Sighting';

/** Oldest first, in an order that does not depend on how they were read. */
export function byAge(a: StoredSufferer, b: StoredSufferer): number {
  const nameOf = ({ entityRef, explanations, id }: StoredSufferer) =>
    `${entityRef} ${explanations[0]?.id} ${id}`;
  return (
    a.since - b.since ||
    a.openedAt - b.openedAt ||
    (nameOf(a) < nameOf(b) ? -1 : 1)
  );
}

/** Finds a cluster's sufferers by their entity, their findings and their objects. */
export class SuffererIndex {
  private readonly byId = new Map<string, StoredSufferer>();
  private readonly names = new Knots<string>();

  get(id: string): StoredSufferer | undefined {
    return this.byId.get(id);
  }

  all(): Iterable<StoredSufferer> {
    return this.byId.values();
  }

  put(sufferer: StoredSufferer): void {
    const { id, end, entityRef, explanations, suffering } = sufferer;
    this.byId.set(id, sufferer);
    this.names.put(id, [
      ...(end ? [] : [`open ${entityRef}`]),
      ...explanations.map(one => one.id),
      ...suffering.map(({ ref }) => refKey(ref)),
    ]);
  }

  delete(id: string): void {
    this.byId.delete(id);
    this.names.put(id);
  }

  /** Oldest first. */
  openOf(entityRef: string): StoredSufferer[] {
    return this.at([`open ${entityRef}`]).sort(byAge);
  }

  /** All that have had its finding, one that it answers for, or one of its objects. */
  near({ finding, answersFor, suffering }: Sighting): StoredSufferer[] {
    return this.at([
      finding.id,
      ...answersFor.map(({ id }) => id),
      ...suffering.map(({ ref }) => refKey(ref)),
    ]);
  }

  private at(names: readonly string[]): StoredSufferer[] {
    return [
      ...new Set(names.flatMap(name => [...this.names.at(name)])),
    ].flatMap(id => this.byId.get(id) ?? []);
  }
}
