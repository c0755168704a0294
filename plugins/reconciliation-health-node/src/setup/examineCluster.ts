import { setMaxListeners } from 'node:events';
import {
  type AccessNeed,
  actorNeedsToReview,
  type Contact,
  type Examination,
  type GroupKind,
  kindKey,
  operatorKinds,
  type ReaderContact,
  readerNeedsToReview,
  type RequestFailure,
  watchedKinds,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { failureOf, greet, type Greeting } from './greet';
import { type Places, reviewAccess } from './reviewAccess';
import { surveyLabels } from './surveyLabels';

const defaultTimeoutMs = 20_000;

/** @public */
export interface ExamineOptions {
  /** Opens the connection that reads. It stays the caller's to close. */
  reader?(): Promise<ClusterConnection>;
  /** The same for actions. */
  actor?(): Promise<ClusterConnection>;
  /** Set where reading is limited to these. */
  namespaces?: readonly string[];
  /** Those that a scan reads besides the engine's own. */
  extraKinds?: readonly GroupKind[];
  /** For all of it, 20 seconds by default. A first answer, and then the labels, may each take two fifths. */
  timeoutMs?: number;
}

function deadlineAfter(ms: number): AbortSignal {
  const signal = AbortSignal.timeout(ms);
  setMaxListeners(0, signal);
  return signal;
}

async function locateAll({ discovery }: Greeting, kinds: readonly GroupKind[]) {
  const distinct = new Map(
    kinds.map(({ group, kind }) => [kindKey({ group, kind }), { group, kind }]),
  );
  return Promise.all(
    [...distinct].map(async ([key, kind]) => ({
      key,
      ...(await discovery.locate(kind)),
    })),
  );
}

/**
 * Asks a cluster what `judgeSetup` needs to know. It sends only reads, and reviews of the caller's own name and rights,
 * which store nothing. A cluster that is slow or not reached is part of the answer.
 * @public
 */
export async function examineCluster(
  options: ExamineOptions,
): Promise<Examination> {
  const { namespaces, extraKinds = [], timeoutMs = defaultTimeoutMs } = options;
  const signal = deadlineAfter(timeoutMs);
  const endsAt = Date.now() + timeoutMs;
  const stepMs = Math.round(timeoutMs * 0.4);
  const asFailure = (error: unknown) => ({ failure: failureOf(error, signal) });
  const contact = async (open: ExamineOptions['reader']) =>
    open?.()
      .then(connection => greet(connection, { signal, timeoutMs: stepMs }))
      .catch(asFailure);

  const greetings = {
    reader: contact(options.reader),
    actor: contact(options.actor),
  };
  const surveying = greetings.reader.then(greeting =>
    greeting && 'connection' in greeting
      ? surveyLabels(
          greeting,
          namespaces,
          deadlineAfter(Math.min(stepMs, Math.max(0, endsAt - Date.now()))),
        )
      : { ids: [], unlisted: [], listed: 0 },
  );

  async function review(
    greeting: Greeting,
    needs: readonly AccessNeed[],
    places: Partial<Places> = {},
  ): Promise<Contact> {
    const { connection, user, clusterId, namespaces: all } = greeting;
    const located = await locateAll(
      greeting,
      needs.flatMap(({ group, kind }) => (kind ? { group, kind } : [])),
    );
    const guess = async () => {
      const { ids } = await surveying;
      const labelled = ids.flatMap(({ namespace }) => namespace ?? []);
      return all && [...new Set([...labelled, ...all])];
    };
    const where = { given: namespaces ?? [], guess, ...places };
    return {
      user,
      clusterId,
      absentKinds: located
        .filter(({ state }) => state === 'not-served')
        .map(({ key }) => key),
      review: await reviewAccess(connection, needs, where, signal).catch(
        asFailure,
      ),
    };
  }

  async function examineReader(greeting: Greeting): Promise<ReaderContact> {
    const located = await locateAll(greeting, [
      ...watchedKinds,
      ...operatorKinds,
      ...extraKinds,
    ]);
    return {
      ...(await review(
        greeting,
        readerNeedsToReview(
          located.flatMap(one => ('served' in one ? one.served : [])),
        ),
        namespaces && { guess: async () => [] },
      )),
      namespaces: greeting.namespaces,
      served: located.filter(({ state }) => state !== 'not-served').length,
      labels: await surveying,
    };
  }

  async function ifReached<T>(
    greeting: Promise<Greeting | { failure: RequestFailure } | undefined>,
    examine: (greeting: Greeting) => Promise<T>,
  ) {
    const answer = await greeting;
    return answer && 'connection' in answer ? examine(answer) : answer;
  }

  const [reader, actor] = await Promise.all([
    ifReached(greetings.reader, examineReader),
    ifReached(greetings.actor, one => review(one, actorNeedsToReview())),
    surveying,
  ]);
  return { reader, actor };
}
