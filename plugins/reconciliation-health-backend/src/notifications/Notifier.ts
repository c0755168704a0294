import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import { ViewFilter } from '../access/ViewFilter';
import { derive } from '../access/Visible';
import type { Settings } from '../config/Settings';
import { type Lease, LeaseStore } from '../database/LeaseStore';
import { NoticeStore } from './NoticeStore';
import { Outbox } from './Outbox';
import { CoalescedTask } from '../util/CoalescedTask';
import { describeError } from '../util/describeError';
import { causeMessages } from './causeMessages';
import { deliver } from './deliver';
import { reviewCauses } from './reviewCauses';

const TICK_MS = 1000;
/** A review reads every open finding, so it runs only this often in the time that a cause takes to settle. */
const REVIEWS_PER_SETTLING = 8;

/** Tells owners of their findings and sends all queued messages, on the one replica that holds its lease. */
export class Notifier {
  private readonly task = new CoalescedTask(() => this.tick());
  private readonly leases: LeaseStore;
  private lease?: Lease;
  private reviewAt = 0;
  private failing = false;
  private hasSaidNotInstalled = false;

  constructor(
    private readonly options: {
      db: Knex;
      logger: LoggerService;
      notifications: NotificationService;
      settings: Pick<Settings, 'notifications'>;
    },
  ) {
    this.leases = new LeaseStore(options.db);
  }

  /** Runs a round now, and regularly from then on. Never rejects. */
  async run(): Promise<void> {
    if (this.options.settings.notifications.enabled) await this.task.run();
  }

  async stop(): Promise<void> {
    await this.task.stop();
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
    await deliver({
      ...this.options,
      fenced: write => this.leases.fenced(lease, write),
      onNotInstalled: () => {
        if (this.hasSaidNotInstalled) return;
        this.hasSaidNotInstalled = true;
        this.options.logger.info(
          'The notifications plugin seems not to be installed, so nobody is notified.',
        );
      },
    });
  }

  private async review(lease: Lease): Promise<void> {
    const settings = this.options.settings.notifications;
    const { settleMs } = settings;
    const now = Date.now();
    const { news, changed, forgotten } = await reviewCauses(this.options.db, {
      now,
      settleMs,
    });
    if (changed.length + forgotten.length > 0) {
      const messages = derive(ViewFilter.forOwners(news), told =>
        causeMessages(told, settings),
      );
      await this.leases.fenced(lease, async tx => {
        await new NoticeStore(tx).put(changed);
        await new NoticeStore(tx).remove(forgotten);
        await new Outbox(tx).add(messages, now);
      });
    }
    this.reviewAt = now + settleMs / REVIEWS_PER_SETTLING;
  }
}
