import type { LoggerService } from '@backstage/backend-plugin-api';
import type { SignalsService } from '@backstage/plugin-signals-node';
import { CHANGE_SIGNAL_CHANNEL } from 'backstage-plugin-reconciliation-health-common';
import { describeError } from '../util/describeError';

const QUIET_MS = 1000;

/** Tells open pages to ask again: at once, then at most once a second, and always after the last change. */
export class ChangeSignal {
  private quiet?: NodeJS.Timeout;
  private owed = false;
  private listener = () => {};

  constructor(
    private readonly services: {
      logger: LoggerService;
      signals: SignalsService;
    },
  ) {}

  /** It is called whenever pages are told. */
  listen(listener: () => void): void {
    this.listener = listener;
  }

  publish(): void {
    this.owed = this.quiet !== undefined;
    if (this.owed) return;
    this.quiet = setTimeout(() => {
      this.quiet = undefined;
      if (this.owed) this.publish();
    }, QUIET_MS);

    this.listener();
    const { logger, signals } = this.services;
    signals
      .publish({
        recipients: { type: 'broadcast' },
        channel: CHANGE_SIGNAL_CHANNEL,
        message: {},
      })
      .catch(error =>
        logger.debug(`Could not signal a change: ${describeError(error)}`),
      );
  }

  stop(): void {
    clearTimeout(this.quiet);
  }
}
