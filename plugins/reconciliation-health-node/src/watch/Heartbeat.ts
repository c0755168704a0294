import type { ClusterConnection } from '../connection/ClusterConnection';
import { messageOf } from '../connection/failures';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { Pause } from './Pause';
import type { WatchTiming } from './WatchTiming';

const minGapMs = 200;

/**
 * A quiet watch looks the same as a dead one, so the server is asked for its API groups every few seconds.
 * The answer also shows whether the credentials still hold, and whether a group came or went.
 */
export class Heartbeat {
  error?: string;
  /** When the last answered request was sent. */
  answeredAt?: number;
  discovery?: ApiDiscovery;
  private readonly pause = new Pause();

  constructor(
    private readonly connection: ClusterConnection,
    private readonly timing: WatchTiming,
  ) {}

  async run(
    signal: AbortSignal,
    onBeat: (before: { error?: string; answeredAt?: number }) => void,
  ): Promise<void> {
    const { heartbeatMs, patienceMs } = this.timing;
    while (!signal.aborted) {
      const before = { error: this.error, answeredAt: this.answeredAt };
      const askedAt = Date.now();
      try {
        this.discovery = await ApiDiscovery.fetch(this.connection, {
          signal,
          timeoutMs: patienceMs,
        });
        this.answeredAt = askedAt;
        this.error = undefined;
      } catch (error) {
        if (signal.aborted) return;
        this.error = messageOf(error);
      }
      onBeat(before);
      await this.pause.wait(heartbeatMs, signal);
      await new Pause().wait(askedAt + minGapMs - Date.now(), signal);
    }
  }

  hurry(): void {
    this.pause.end();
  }
}
