import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import { Outbox } from './Outbox';
import { describeError } from '../util/describeError';
import type { Message } from './Message';
import { toPayload } from './toPayload';

const BATCH_SIZE = 500;
/** With the time of one send, well within a lease. */
const BUDGET_MS = 3000;
const SEND_TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 15_000;
const LONGEST_RETRY_MS = 15 * 60_000;
const GIVE_UP_MS = 86_400_000;

export interface Delivery {
  db: Knex;
  logger: LoggerService;
  notifications: NotificationService;
  /** Runs a transaction, or throws if another replica has taken the delivery over. */
  fenced(write: (tx: Knex.Transaction) => Promise<void>): Promise<void>;
  onNotInstalled(): void;
}

/** Sends what is due, for a few seconds at most. */
export async function deliver(delivery: Delivery): Promise<void> {
  const { db, logger, fenced } = delivery;
  const outbox = new Outbox(db);
  const startedAt = Date.now();
  // A message waits for those before it, so that "resolved" does not overtake "opened".
  const heldUp = new Set<string>();
  for (const queued of await outbox.listUnsent(BATCH_SIZE)) {
    const { message, attempts, createdAt, dueAt } = queued;
    const now = Date.now();
    if (now - startedAt > BUDGET_MS) return;
    if (now - createdAt > GIVE_UP_MS) {
      await outbox.close(message.id);
      continue;
    }
    if (dueAt > now) heldUp.add(message.recipient);
    if (heldUp.has(message.recipient)) continue;

    const delay = Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS);
    await fenced(tx => new Outbox(tx).noteAttempt(message.id, now + delay));
    const failure = await send(delivery.notifications, message);
    if (!failure) {
      await outbox.close(message.id);
      continue;
    }
    heldUp.add(message.recipient);
    // Its client gives the status only as text.
    if (failure.endsWith('status 404')) delivery.onNotInstalled();
    else logger.warn(`Could not notify ${message.recipient} yet: ${failure}`);
  }
}

/** Gives the reason if it failed. */
async function send(
  notifications: NotificationService,
  message: Message,
): Promise<string | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([
      notifications
        .send({
          recipients: { type: 'entity', entityRef: message.recipient },
          payload: toPayload(message),
        })
        .then(() => undefined, describeError),
      sleep(SEND_TIMEOUT_MS, 'There was no answer.', { signal: done.signal }),
    ]);
  } finally {
    done.abort();
  }
}
