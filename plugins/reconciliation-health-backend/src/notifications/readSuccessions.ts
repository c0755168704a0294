import type { Knex } from 'knex';
import { readTiedFindings } from '../database/readTiedFindings';
import { causeKeyOf } from '../scan/causeKeyOf';
import { hash } from '../util/hash';
import type { Notice } from './nextNotice';
import { noticeIdOf, type OwnersCause, type StoredNotice } from './NoticeStore';

type Cause = Omit<OwnersCause, 'owner'>;

function keyOf({ cluster, findingKey }: Cause): string {
  return causeKeyOf(cluster, findingKey);
}

/** Where a spoke's finding has taken the place of another, owners who have heard of that one hear nothing new. */
export async function readSuccessions(db: Knex, open: readonly OwnersCause[]) {
  const clusters = [...new Set(open.map(({ cluster }) => cluster))];
  const predecessors = new Map(
    (await readTiedFindings(db, clusters)).map((tied): [string, Cause[]] => [
      keyOf(tied),
      tied.answersFor.map(({ cluster, id }) => ({
        cluster,
        findingKey: hash(id),
      })),
    ]),
  );
  const idsBefore = ({ owner, ...cause }: OwnersCause) =>
    (predecessors.get(keyOf(cause)) ?? []).map(one =>
      noticeIdOf({ owner, ...one }),
    );
  return {
    /** By `noticeIdOf`. */
    replaced: new Set(open.flatMap(idsBefore)),
    inheritedBy(
      cause: OwnersCause,
      stored: ReadonlyMap<string, StoredNotice>,
    ): Notice | undefined {
      const notices = idsBefore(cause).flatMap(
        id => stored.get(id)?.notice ?? [],
      );
      return notices.find(({ state }) => state === 'told-open') ?? notices[0];
    },
  };
}
