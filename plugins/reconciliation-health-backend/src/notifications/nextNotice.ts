import {
  currentExplanationsOf,
  isProof,
  type StoredSufferer,
} from '../database/StoredSufferer';
import {
  entityRefsOf,
  type Surroundings,
} from '../incidents/summary/summarizeIncident';

/** What one owner has heard of an incident that is open for them. */
export interface Notice {
  entityRefs: string[];
  wasCritical: boolean;
}

export interface News {
  tell: 'opened' | 'spread' | 'worsened' | 'resolved' | 'given-up';
  /** Those that it is about, and never none. */
  sufferers: StoredSufferer[];
}

interface Circumstances extends Pick<Surroundings, 'isSilenced'> {
  now: number;
  settleMs: number;
}

function isCritical(sufferer: StoredSufferer): boolean {
  return currentExplanationsOf(sufferer)[0].severity === 'critical';
}

/** An earlier version has told of these. Its severities were other ones, so none counts as having got worse. */
export function noticeAfterUpgrade(
  own: readonly StoredSufferer[],
  { isSilenced }: Circumstances,
): Notice | undefined {
  const known = own.filter(
    one => one.foundBy === 'upgrade' && !isSilenced(one),
  );
  return known.length > 0
    ? { entityRefs: entityRefsOf(known), wasCritical: true }
    : undefined;
}

function newsOfEnd(
  notice: Notice,
  own: readonly StoredSufferer[],
  { isSilenced }: Circumstances,
): News | undefined {
  const told = new Set(notice.entityRefs);
  const last = [...Map.groupBy(own, ({ entityRef }) => entityRef).values()]
    .map(all =>
      all.reduce((a, b) => ((b.end?.at ?? 0) > (a.end?.at ?? 0) ? b : a)),
    )
    // What ends with an upgrade may have been a false alarm of the older rules.
    .filter(
      one => told.has(one.entityRef) && !isSilenced(one) && !one.isPresumed,
    );
  const givenUp = last.filter(({ end }) => end?.how === 'given-up');
  if (givenUp.length > 0) return { tell: 'given-up', sufferers: givenUp };
  const unproven = new Set(
    entityRefsOf(own.filter(({ end }) => end?.how === 'unproven')),
  );
  const fixed = last.filter(
    ({ end, entityRef }) => isProof(end?.how) && !unproven.has(entityRef),
  );
  return fixed.length > 0 ? { tell: 'resolved', sufferers: fixed } : undefined;
}

/** What an owner has to hear of their sufferers in one incident. Without a `notice`, nothing needs to be remembered. */
export function nextNotice(
  notice: Notice | undefined,
  own: readonly StoredSufferer[],
  circumstances: Circumstances,
): { notice?: Notice; news?: News } {
  const { now, settleMs, isSilenced } = circumstances;
  if (own.every(({ end }) => end))
    return { news: notice && newsOfEnd(notice, own, circumstances) };

  const told = new Set(notice?.entityRefs);
  const suffering = own.filter(
    one => !one.end && !one.recovery && !isSilenced(one),
  );
  const untold = suffering.filter(({ entityRef }) => !told.has(entityRef));
  // The first of them waits for the settle time, and takes all along that have followed it by then.
  if (untold.some(({ openedAt }) => now - openedAt >= settleMs)) {
    return {
      notice: {
        entityRefs: [...told, ...entityRefsOf(untold)],
        wasCritical: Boolean(notice?.wasCritical) || untold.some(isCritical),
      },
      news: { tell: notice ? 'spread' : 'opened', sufferers: untold },
    };
  }
  const worse = suffering.filter(
    one => told.has(one.entityRef) && isCritical(one),
  );
  return notice && !notice.wasCritical && worse.length > 0
    ? {
        notice: { ...notice, wasCritical: true },
        news: { tell: 'worsened', sufferers: worse },
      }
    : { notice };
}
