import { isCustomKind, kindKey, Snapshot } from 'reconciliation-health-engine';

/** What the last read of every kind in an operation's namespaces found. */
export interface Sweep {
  at: string;
  /** How many kinds it listed. */
  kindCount: number;
  /** The custom kinds of which it saw an object, by their `kindKey`. */
  customKinds: string[];
}

/** Nothing where a kind could not be read, since that is not known to be empty. */
export function sweepOf(snapshot: Snapshot): Sweep | undefined {
  const clusters = [snapshot, ...(snapshot.others ?? [])];
  if (
    clusters.some(({ surveys = [] }) => [...surveys.values()].flat().length > 0)
  )
    return undefined;
  return {
    at: new Date().toISOString(),
    kindCount: clusters.reduce((sum, { coverage }) => sum + coverage.length, 0),
    customKinds: [
      ...new Set(
        clusters.flatMap(({ objects }) =>
          objects.filter(isCustomKind).map(kindKey),
        ),
      ),
    ],
  };
}
