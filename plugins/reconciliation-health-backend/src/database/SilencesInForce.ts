import type { Silence } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { hash } from '../util/hash';
import type { FindingNotes } from './ScanResult';
import {
  SilenceStore,
  type StoredSilence,
  type StoredWindow,
} from './SilenceStore';
import {
  currentExplanationsOf,
  predecessorsOf,
  type StoredSufferer,
} from './StoredSufferer';

/** A finding, as it bears on one entity. */
export interface SilenceSubject
  extends Pick<FindingNotes, 'namespaces' | 'follows'> {
  id: string;
  cluster: string;
}

/** Says which silence, if any, covers a finding at one moment. */
export class SilencesInForce {
  private readonly byEntity: Map<string, StoredSilence[]>;

  constructor(
    readonly ofFindings: readonly StoredSilence[],
    readonly windows: readonly StoredWindow[],
  ) {
    this.byEntity = Map.groupBy(ofFindings, ({ entityRef }) => entityRef);
  }

  static async read(
    db: Knex,
    now: number,
    entityRef?: string,
  ): Promise<SilencesInForce> {
    const store = new SilenceStore(db);
    const windows = await store.windows(now);
    return new SilencesInForce(
      await store.inForce(now, entityRef),
      windows.filter(
        ({ silence }) => Date.parse(silence.window.startsAt) <= now,
      ),
    );
  }

  covering(
    entity: { ref: string; owners: readonly string[] },
    finding: SilenceSubject,
  ): Silence | undefined {
    const { id, cluster, follows = [], namespaces = [] } = finding;
    const own = this.byEntity
      .get(entity.ref)
      ?.filter(one => one.cluster === cluster);
    const keys = own?.length ? [id, ...follows].map(hash) : [];
    const [direct] = keys.flatMap(
      key => own?.filter(one => one.findingKey === key) ?? [],
    );
    if (direct) return direct.silence;

    const windows = this.windows
      .map(({ silence }) => silence)
      .filter(
        ({ window }) =>
          window.cluster === cluster &&
          (window.owners?.some(one => entity.owners.includes(one)) ?? true),
      );
    const over = (namespace?: string) =>
      windows.find(({ window }) => window.namespace === namespace);
    // Work on staging must not silence what it breaks in production.
    return (
      over() ??
      (namespaces.length > 0 && namespaces.every(over)
        ? over(namespaces[0])
        : undefined)
    );
  }

  /** Whether all that explains it, or last did, is silenced. */
  coverSufferer(sufferer: StoredSufferer, owners: readonly string[]): boolean {
    const { entityRef: ref, cluster, namespaces } = sufferer;
    return currentExplanationsOf(sufferer).every(one =>
      this.covering(
        { ref, owners },
        {
          id: one.id,
          cluster,
          namespaces,
          follows: predecessorsOf(sufferer, one),
        },
      ),
    );
  }
}
