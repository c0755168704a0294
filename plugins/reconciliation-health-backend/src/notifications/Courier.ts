import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import { describeError } from '../util/describeError';
import type { Messages } from './Message';
import { Outbox } from './Outbox';

const BATCH_SIZE = 500;
/** For one round, and so well within a lease. A send that takes longer goes on beside the next rounds. */
const BUDGET_MS = 2000;
/** A connection that cannot be made fails sooner. After this the receiver is at work on it, as for a large group. */
const ACCEPTED_AFTER_MS = 30_000;
const FIRST_RETRY_MS = 15_000;
const LONGEST_RETRY_MS = 15 * 60_000;
const GIVE_UP_MS = 86_400_000;

export type Fenced = (
  write: (tx: Knex.Transaction) => Promise<void>,
) => Promise<void>;

interface Sending {
  recipient: string;
  startedAt: number;
  /** Set once the send has ended. */
  outcome?: { failure?: string };
}

/** Sends one channel's messages. It repeats a send only once that has failed, and never because it is slow. */
export class Courier<C extends keyof Messages> {
  /** By message id. */
  private readonly sending = new Map<string, Sending>();
  private readonly outbox: Outbox;

  constructor(
    private readonly options: {
      db: Knex;
      channel: C;
      send(message: Messages[C]): Promise<void>;
      onFailure(recipient: string, failure: string): void;
    },
  ) {
    this.outbox = new Outbox(options.db);
  }

  /** Sends what is due, for a few seconds at most. `fenced` throws if another replica has taken over. */
  async deliver(fenced: Fenced): Promise<void> {
    const startedAt = Date.now();
    await this.collect();
    // A message waits for those before it, so that "resolved" does not overtake "opened".
    const heldUp = new Set(
      [...this.sending.values()].map(({ recipient }) => recipient),
    );
    for (const {
      message,
      attempts,
      createdAt,
      dueAt,
    } of await this.outbox.listUnsent(this.options.channel, BATCH_SIZE)) {
      const { id, recipient } = message;
      const now = Date.now();
      if (now - startedAt > BUDGET_MS) return;
      if (now - createdAt > GIVE_UP_MS) {
        await this.outbox.close(id);
        continue;
      }
      if (dueAt > now) heldUp.add(recipient);
      if (heldUp.has(recipient)) continue;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS);
      await fenced(tx => new Outbox(tx).noteAttempt(id, now + delay));
      if (!(await this.send(message, now))) heldUp.add(recipient);
      await this.collect();
    }
  }

  /** Stores how the sends have ended that have. */
  async collect(): Promise<void> {
    for (const [id, { recipient, startedAt, outcome }] of this.sending) {
      if (!outcome && Date.now() - startedAt < ACCEPTED_AFTER_MS) continue;
      if (outcome?.failure) this.options.onFailure(recipient, outcome.failure);
      else await this.outbox.close(id);
      this.sending.delete(id);
    }
  }

  /** Whether it has arrived within the budget. */
  private async send(
    message: Messages[C],
    startedAt: number,
  ): Promise<boolean> {
    const sending: Sending = { recipient: message.recipient, startedAt };
    this.sending.set(message.id, sending);
    const patience = new AbortController();
    await Promise.race([
      this.options.send(message).then(
        () => (sending.outcome = {}),
        error =>
          (sending.outcome = { failure: describeError(error) || 'It failed.' }),
      ),
      sleep(BUDGET_MS, undefined, { signal: patience.signal }),
    ]);
    patience.abort();
    return sending.outcome !== undefined && !sending.outcome.failure;
  }
}
