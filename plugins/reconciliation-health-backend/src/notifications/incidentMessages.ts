import { randomUUID } from 'node:crypto';
import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import type { NotificationSettings } from '../config/Settings';
import {
  currentExplanationsOf,
  type StoredSufferer,
} from '../database/StoredSufferer';
import { environmentsAmong } from '../database/environmentsAmong';
import {
  entityRefsOf,
  headlineOf,
} from '../incidents/summary/summarizeIncident';
import { linkTo } from './linkTo';
import type { Message } from './Message';
import type { News } from './nextNotice';

/** More than this at once, for one owner, are told in one message. */
const MAX_SINGLE_MESSAGES = 10;
const MAX_NAMES = 3;

export interface OwnersNews extends News {
  incidentId: string;
  /** Whether any of its entities suffers in another incident. */
  isTroubledElsewhere: boolean;
}

type Content = Omit<Message, 'id' | 'recipient' | 'topic'>;

/** One message for each incident, but a digest for what a first scan finds and for a flood. */
export function incidentMessages(
  owner: string,
  news: readonly OwnersNews[],
  settings: NotificationSettings,
): Message[] {
  return [
    ...Map.groupBy(news, one => `${one.tell} ${wasThereAlready(one)}`).values(),
  ]
    .flatMap(batch => {
      const limit = wasThereAlready(batch[0]) ? 1 : MAX_SINGLE_MESSAGES;
      return batch.length > limit
        ? [digestOf(owner, batch, settings)]
        : withoutRepeats(
            batch.map(one => ({
              ...wordsOf(one),
              link: linkOf(one, settings),
              incidentId: one.incidentId,
            })),
          );
    })
    .map(content => ({
      ...content,
      id: randomUUID(),
      recipient: owner,
      topic: 'findings',
    }));
}

/** One cause can make several incidents worse at once. */
function withoutRepeats(contents: Content[]): Content[] {
  return [
    ...Map.groupBy(contents, one => `${one.title} ${one.description}`).values(),
  ].map(([first]) => first);
}

function wordsOf({
  tell,
  sufferers,
  isTroubledElsewhere,
}: OwnersNews): Omit<Content, 'link'> {
  const { title, severity } = headlineOf(sufferers);
  const clusters = [...new Set(sufferers.map(({ cluster }) => cluster))].sort();
  const environments = environmentsAmong(sufferers);
  const where = `${namesOf(sufferers)} in ${
    environments ? `${listOf(environments)}, ` : ''
  }cluster ${listOf(clusters)}`;
  const wasRemoved = sufferers.every(({ end }) => end?.how === 'removed');
  const words: Record<News['tell'], Omit<Content, 'link'>> = {
    opened: { title, description: `It affects ${where}.`, severity },
    spread: {
      title: `Spreading: ${sharedTitleOf(sufferers)}`,
      description: `It now also affects ${where}.`,
      severity,
    },
    worsened: {
      title: `Now critical: ${title}`,
      description: `It has got worse for ${where}.`,
      severity,
    },
    resolved: {
      title: `Resolved: ${title}`,
      description: [
        `It no longer affects ${where}.`,
        wasRemoved && 'What failed was removed or switched off.',
        isTroubledElsewhere && 'Other incidents are still open.',
      ]
        .filter(Boolean)
        .join(' '),
      severity: 'success',
    },
    'given-up': {
      title: `Given up: ${title}`,
      description: `An operation on ${where} stopped without success, and nothing tries again.`,
      severity: 'warning',
    },
  };
  return words[tell];
}

function sharedTitleOf(sufferers: readonly StoredSufferer[]): string {
  const { id } = headlineOf(sufferers);
  return sufferers
    .flatMap(currentExplanationsOf)
    .filter(one => one.id === id)[0].title;
}

/** The tab is where a finding can be acted on, and it leads on to the incident. */
function linkOf(
  { incidentId: incident, sufferers }: OwnersNews,
  settings: NotificationSettings,
): string {
  const [{ entityRef, cluster }] = sufferers;
  return sufferers.length > 1
    ? linkTo(settings, undefined, { incident })
    : linkTo(settings, entityRef, {
        finding: headlineOf(sufferers).id,
        cluster,
        incident,
      });
}

const happenings: Record<News['tell'], string> = {
  opened: 'have opened',
  spread: 'have spread',
  worsened: 'are now critical',
  resolved: 'are resolved',
  'given-up': 'were given up',
};

function digestOf(
  owner: string,
  batch: OwnersNews[],
  settings: NotificationSettings,
): Content {
  const sufferers = batch.flatMap(one => one.sufferers);
  const link = linkTo(settings, undefined, { view: 'incidents', owner });
  if (batch[0].tell === 'resolved')
    return {
      title: `Resolved: ${batch.length} incidents`,
      description: `They affected ${namesOf(sufferers)}.`,
      link,
      severity: 'success',
    };
  const worst = headlineOf(sufferers);
  const happened = wasThereAlready(batch[0])
    ? 'were found in a first scan'
    : happenings[batch[0].tell];
  return {
    title: `${batch.length} incidents ${happened}`,
    description: `They affect ${namesOf(sufferers)}. The worst: ${worst.title}`,
    link,
    severity: worst.severity,
  };
}

function wasThereAlready({ tell, sufferers }: News): boolean {
  return tell === 'opened' && sufferers.every(({ foundBy }) => foundBy);
}

function namesOf(sufferers: readonly StoredSufferer[]): string {
  const refs = entityRefsOf(sufferers);
  const names = refs.slice(0, MAX_NAMES).map(shortRef);
  if (refs.length > MAX_NAMES) names.push(`${refs.length - MAX_NAMES} more`);
  return listOf(names);
}

function listOf(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}
