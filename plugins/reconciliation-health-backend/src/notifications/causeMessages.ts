import { randomUUID } from 'node:crypto';
import { parseEntityRef } from '@backstage/catalog-model';
import { severitiesWorstFirst } from 'reconciliation-health-engine';
import type { NotificationSettings } from '../config/Settings';
import type { OwnedOccurrence } from './readOwnedOccurrences';
import { causeKeyOf } from '../scan/causeKeyOf';
import { linkTo } from './linkTo';
import type { Message } from './Message';
import type { News } from './reviewCauses';

/** More than this at once, for one owner, are told in one message. */
const MAX_SINGLE_MESSAGES = 10;
const MAX_NAMES = 3;

type Content = Pick<Message, 'title' | 'description' | 'link' | 'severity'>;

/** One message for each cause, but a digest for what a first scan finds and for a flood. */
export function causeMessages(
  news: readonly News[],
  settings: NotificationSettings,
): Message[] {
  const batches = new Map<string, News[]>();
  for (const one of news) {
    const key = JSON.stringify([one.owner, one.tell, wasThereAlready(one)]);
    const batch = batches.get(key) ?? [];
    batch.push(one);
    batches.set(key, batch);
  }
  return [...batches.values()].flatMap(batch => {
    const limit = wasThereAlready(batch[0]) ? 1 : MAX_SINGLE_MESSAGES;
    const contents =
      batch.length > limit
        ? [digestOf(batch, settings)]
        : batch.map(one => describeCause(one, settings));
    return contents.map(content => ({
      ...content,
      id: randomUUID(),
      recipient: batch[0].owner,
      topic: 'findings' as const,
    }));
  });
}

function describeCause(news: News, settings: NotificationSettings): Content {
  const { owner, cluster, findingKey, occurrences } = news;
  const { entityRef, findingId, summary, severity } = worstOf(occurrences);
  const where = `${namesOf(occurrences)} in cluster ${cluster}`;
  const tab = linkTo(settings, entityRef, { finding: findingId, cluster });
  if (news.tell === 'resolved') {
    const rest = news.needsAttention ? ' Other findings are still open.' : '';
    return {
      title: `Resolved: ${summary}`,
      description: `It no longer affects ${where}.${rest}`,
      link: tab,
      severity: 'info',
    };
  }
  const cause = causeKeyOf(cluster, findingKey);
  return {
    title: summary,
    description: `It affects ${where}.`,
    link:
      occurrences.length > 1
        ? linkTo(settings, undefined, { owner, cause })
        : tab,
    severity,
  };
}

function digestOf(batch: News[], settings: NotificationSettings): Content {
  const [{ owner, tell }] = batch;
  const occurrences = batch.flatMap(one => one.occurrences);
  const worst = worstOf(occurrences);
  const link = linkTo(settings, undefined, { view: 'causes', owner });
  const names = namesOf(occurrences);
  if (tell === 'resolved') {
    return {
      title: `Resolved: ${batch.length} findings`,
      description: `They affected ${names}.`,
      link,
      severity: 'info',
    };
  }
  const happened = wasThereAlready(batch[0])
    ? 'were found in a first scan'
    : 'have opened';
  return {
    title: `${batch.length} findings ${happened}`,
    description: `They affect ${names}. The worst: ${worst.summary}`,
    link,
    severity: worst.severity,
  };
}

function wasThereAlready({ tell, occurrences }: News): boolean {
  return tell === 'opened' && occurrences.every(one => one.preexisting);
}

function worstOf(occurrences: OwnedOccurrence[]): OwnedOccurrence {
  const rank = (one: OwnedOccurrence) =>
    severitiesWorstFirst.indexOf(one.severity);
  return occurrences.reduce((a, b) => (rank(b) < rank(a) ? b : a));
}

function namesOf(occurrences: OwnedOccurrence[]): string {
  const refs = [...new Set(occurrences.map(one => one.entityRef))].sort();
  const names = refs.slice(0, MAX_NAMES).map(ref => parseEntityRef(ref).name);
  if (refs.length > MAX_NAMES) names.push(`${refs.length - MAX_NAMES} more`);
  return new Intl.ListFormat('en-GB').format(names);
}
