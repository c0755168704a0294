import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import { Outbox } from '../database/Outbox';
import { describeError } from '../util/describeError';
import type { Message } from './Message';
import { toPayload } from './toPayload';

const BATCH_SIZE = 50;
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
  for (const queued of await outbox.listDue(startedAt, BATCH_SIZE)) {
    const { message, attempts, createdAt } = queued;
    const now = Date.now();
    if (now - startedAt > BUDGET_MS) return;
    const delay = Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS);
    await fenced(tx => new Outbox(tx).noteAttempt(message.id, now + delay));

    const failure = await send(delivery.notifications, message);
    // Its client gives the status only as text.
    if (failure?.endsWith('status 404')) {
      delivery.onNotInstalled();
    } else if (failure) {
      const givesUp = now - createdAt > GIVE_UP_MS;
      logger.warn(
        `Could not notify ${message.recipient}, and will ${
          givesUp ? 'not ' : ''
        }try again: ${failure}`,
      );
      if (!givesUp) continue;
    }
    await outbox.close(message.id);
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
