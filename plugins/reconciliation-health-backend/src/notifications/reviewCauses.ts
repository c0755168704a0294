import type { Knex } from 'knex';
import { needsAttention } from 'reconciliation-health-engine';
import { ClusterStore } from '../database/ClusterStore';
import {
  noticeIdOf,
  NoticeStore,
  type OwnersCause,
  type StoredNotice,
} from './NoticeStore';
import {
  type OwnedOccurrence,
  readLastOccurrences,
  readOpenOccurrences,
} from './readOwnedOccurrences';
import { SilenceStore, type SilencedFinding } from '../database/SilenceStore';
import { createPacer } from '../util/createPacer';
import { readSuccessions } from './readSuccessions';
import { nextNotice, type Standing } from './nextNotice';

/** Enough to tell a fix from a loss of sight, and few enough for one query. */
const MAX_REMEMBERED_ENTITIES = 100;

export interface News extends OwnersCause {
  tell: 'opened' | 'resolved';
  /** Of the owner's entities alone, and never empty. */
  occurrences: OwnedOccurrence[];
  /** Whether any of those entities has a finding open that needs attention. */
  needsAttention: boolean;
}

export interface Review {
  news: News[];
  changed: StoredNotice[];
  forgotten: string[];
}

/** Compares the open findings with what their owners have been told. It writes nothing. */
export async function reviewCauses(
  db: Knex,
  timing: { now: number; settleMs: number },
): Promise<Review> {
  const pace = createPacer();
  const stored = await new NoticeStore(db).list();
  const listed = new Set(
    (await new ClusterStore(db).list()).map(one => one.name),
  );
  const silences = await new SilenceStore(db).inForce(timing.now);
  const silenced = new Set(silences.map(silenceKeyOf));
  const isWorthTelling = (one: OwnedOccurrence) =>
    needsAttention(one) && !silenced.has(silenceKeyOf(one));

  const troubled = new Set<string>();
  const open = new Map<string, OwnersCause & { all: OwnedOccurrence[] }>();
  for (const one of await readOpenOccurrences(db)) {
    if (!listed.has(one.cluster)) continue;
    if (needsAttention(one)) troubled.add(one.entityRef);
    for (const owner of one.owners) {
      const cause = { owner, cluster: one.cluster, findingKey: one.findingKey };
      const id = noticeIdOf(cause);
      const entry = open.get(id) ?? { ...cause, all: [] };
      entry.all.push(one);
      open.set(id, entry);
    }
    await pace();
  }

  const successions = await readSuccessions(db, [...open.values()]);
  const review: Review = { news: [], changed: [], forgotten: [] };
  for (const [id, entry] of new Map<string, OwnersCause>([
    ...stored,
    ...open,
  ])) {
    const { owner, cluster, findingKey } = entry;
    // An unlisted cluster may come back, and its owners have heard all this.
    if (!listed.has(cluster)) continue;
    const cause = { owner, cluster, findingKey };
    const own = stored.get(id)?.notice;
    if (successions.replaced.has(id)) {
      if (own) review.forgotten.push(id);
      continue;
    }
    const before = own ?? successions.inheritedBy(cause, stored);
    const all =
      open.get(id)?.all ??
      (before && before.state !== 'told-resolved'
        ? await readLastOccurrences(db, cause, before.entityRefs)
        : []);
    const owned = all.filter(
      one => one.owners.includes(owner) && !one.untracked,
    );
    const { notice, tell } = nextNotice(
      before,
      standingOf(owned, isWorthTelling),
      timing,
    );

    if (!notice && own) review.forgotten.push(id);
    if (notice && JSON.stringify(notice) !== JSON.stringify(own))
      review.changed.push({ ...cause, notice });
    if (tell) {
      const occurrences = owned.filter(
        one =>
          isWorthTelling(one) &&
          (tell === 'resolved' || one.resolvedAt === undefined),
      );
      review.news.push({
        ...cause,
        tell,
        occurrences,
        needsAttention: occurrences.some(one => troubled.has(one.entityRef)),
      });
    }
    await pace();
  }
  return review;
}

function standingOf(
  occurrences: OwnedOccurrence[],
  isWorthTelling: (occurrence: OwnedOccurrence) => boolean,
): Standing {
  const open = occurrences.filter(one => one.resolvedAt === undefined);
  if (open.length > 0) {
    const refs = open.map(one => one.entityRef).sort();
    return {
      state: 'open',
      entityRefs: refs.slice(0, MAX_REMEMBERED_ENTITIES),
      isWorthTelling: open.some(isWorthTelling),
    };
  }
  return occurrences.length > 0
    ? { state: 'fixed', isWorthTelling: occurrences.some(isWorthTelling) }
    : { state: 'lost' };
}

function silenceKeyOf(finding: SilencedFinding): string {
  return `${finding.findingKey} ${finding.entityRef} ${finding.cluster}`;
}
