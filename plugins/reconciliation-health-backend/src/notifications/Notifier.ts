import type { LoggerService } from '@backstage/backend-plugin-api';
import type { EventsService } from '@backstage/plugin-events-node';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import { IncidentStore } from '../database/IncidentStore';
import { type Lease, LeaseStore } from '../database/LeaseStore';
import { CoalescedTask } from '../util/CoalescedTask';
import { createPacer } from '../util/createPacer';
import { describeError } from '../util/describeError';
import { Courier } from './Courier';
import { Outbox } from './Outbox';
import { cameBackMessages } from './cameBackMessages';
import { remindOfData } from './remindOfData';
import { reviewIncidents } from './reviewIncidents';
import { toPayload } from './toPayload';

const TICK_MS = 1000;
/** A review reads every open incident, so it runs only this often in the settle time. */
const REVIEWS_PER_SETTLING = 8;
const MAX_REVIEW_GAP_MS = 15_000;
const MAX_REMINDER_GAP_MS = 3_600_000;

/** Tells owners and modules of incidents and sends all queued messages, on the one replica that holds its lease. */
export class Notifier {
  private readonly task = new CoalescedTask(() => this.tick());
  private readonly leases: LeaseStore;
  private readonly couriers: Pick<Courier<'events'>, 'deliver' | 'collect'>[];
  private lease?: Lease;
  private reviewAt = 0;
  private remindAt = 0;
  private failing = false;
  private hasSaidNotInstalled = false;

  constructor(
    private readonly options: {
      db: Knex;
      events: EventsService;
      logger: LoggerService;
      notifications: NotificationService;
      settings: Pick<
        Settings,
        'admins' | 'environments' | 'notifications' | 'staleAfterMs'
      >;
    },
  ) {
    const { db, events, logger, notifications, settings } = options;
    this.leases = new LeaseStore(db);
    const toModules = new Courier({
      db,
      channel: 'events',
      send: ({ recipient, payload }) =>
        events.publish({ topic: recipient, eventPayload: payload }),
      onFailure: (topic, failure) =>
        logger.warn(`Could not publish on ${topic} yet: ${failure}`),
    });
    const toPeople = new Courier({
      db,
      channel: 'notifications',
      send: message =>
        notifications.send({
          recipients: {
            type: 'entity',
            entityRef: message.recipient,
            ...(message.except && { excludeEntityRef: message.except }),
          },
          payload: toPayload(message),
        }),
      onFailure: (recipient, failure) => this.noteFailure(recipient, failure),
    });
    this.couriers = settings.notifications.enabled
      ? [toModules, toPeople]
      : [toModules];
  }

  /** Runs a round now, and regularly from then on. Never rejects. */
  run(): Promise<void> {
    return this.task.run();
  }

  async stop(): Promise<void> {
    await this.task.stop();
    await Promise.allSettled(this.couriers.map(one => one.collect()));
    // A lease that cannot be given back runs out by itself.
    if (this.lease) await this.leases.release(this.lease).catch(() => {});
  }

  private async tick(): Promise<void> {
    try {
      const kept = await this.leases.renew(this.lease ? [this.lease] : []);
      if (kept.size === 0)
        this.lease = await this.leases.acquire('notifications');
      if (this.lease) await this.work(this.lease);
      this.failing = false;
    } catch (error) {
      this.options.logger[this.failing ? 'debug' : 'warn'](
        `Could not work on notifications: ${describeError(error)}`,
      );
      this.failing = true;
    }
    this.task.runWithin(TICK_MS);
  }

  private async work(lease: Lease): Promise<void> {
    if (Date.now() >= this.reviewAt) await this.review(lease);
    for (const courier of this.couriers)
      await courier.deliver(write => this.leases.fenced(lease, write));
    // Last, so that its failure holds back no news.
    if (Date.now() >= this.remindAt) await this.remind(lease);
  }

  private async review(lease: Lease): Promise<void> {
    const { db, settings } = this.options;
    const now = Date.now();
    const { changed, messages, events } = await reviewIncidents(
      db,
      settings,
      now,
    );
    if (changed.length > 0) {
      await this.leases.fenced(lease, async tx => {
        const pace = createPacer();
        for (const { id, told, concluded } of changed) {
          await new IncidentStore(tx).noteTold(id, told, concluded);
          await pace();
        }
        await new Outbox(tx).add('events', events, now);
        for (const toOwner of messages)
          await new Outbox(tx).add('notifications', toOwner, now);
      });
    }
    const returns = settings.notifications.enabled
      ? await cameBackMessages(db, settings.notifications, now)
      : undefined;
    if (returns?.length)
      await this.leases.fenced(lease, tx =>
        new Outbox(tx).add('notifications', returns, now),
      );
    this.reviewAt =
      now +
      Math.min(
        settings.notifications.settleMs / REVIEWS_PER_SETTLING,
        MAX_REVIEW_GAP_MS,
      );
  }

  private async remind(lease: Lease): Promise<void> {
    const { settings } = this.options;
    const { enabled, remindOfDataMs } = settings.notifications;
    const now = Date.now();
    if (enabled)
      await this.leases.fenced(lease, tx => remindOfData(tx, settings, now));
    this.remindAt = now + Math.min(remindOfDataMs / 4, MAX_REMINDER_GAP_MS);
  }

  private noteFailure(recipient: string, failure: string): void {
    const { logger } = this.options;
    // Its client gives the status only as text.
    if (!failure.endsWith('status 404')) {
      logger.warn(`Could not notify ${recipient} yet: ${failure}`);
    } else if (!this.hasSaidNotInstalled) {
      this.hasSaidNotInstalled = true;
      logger.info(
        'The notifications plugin seems not to be installed, so nobody is notified.',
      );
    }
  }
}
