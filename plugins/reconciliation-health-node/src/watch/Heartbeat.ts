import type { ClusterConnection } from '../connection/ClusterConnection';
import { messageOf } from '../connection/failures';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { Pause } from './Pause';
import type { WatchTiming } from './WatchTiming';

const minGapMs = 200;
/** A look at the API groups is due after this many heartbeats, even if watches have answered in their place. */
const beatsPerDiscovery = 6;

/**
 * A quiet watch looks the same as a dead one, so a server that has been silent is asked for its API groups. The answer
 * also shows whether the credentials still hold, and whether a group came or went.
 */
export class Heartbeat {
  error?: string;
  /** When the server last showed life. */
  answeredAt?: number;
  discovery?: ApiDiscovery;
  private readonly pause = new Pause();
  private isWanted = false;

  constructor(
    private readonly connection: ClusterConnection,
    private readonly timing: WatchTiming,
    /** Whether something waits for the next look. */
    private readonly isInDoubt: () => boolean,
  ) {}

  async run(
    signal: AbortSignal,
    onBeat: (before: { error?: string; answeredAt?: number }) => void,
  ): Promise<void> {
    const { patienceMs } = this.timing;
    while (!signal.aborted) {
      const before = { error: this.error, answeredAt: this.answeredAt };
      const askedAt = Date.now();
      this.isWanted = false;
      try {
        this.discovery = await ApiDiscovery.fetch(this.connection, {
          signal,
          timeoutMs: 2 * patienceMs,
        });
        this.answeredAt = Math.max(askedAt, this.answeredAt ?? 0);
        this.error = undefined;
      } catch (error) {
        if (signal.aborted) return;
        this.error = messageOf(error);
      }
      onBeat(before);
      await this.rest(askedAt, signal);
      await new Pause().wait(askedAt + minGapMs - Date.now(), signal);
    }
  }

  hurry(): void {
    this.isWanted = true;
    this.pause.end();
  }

  /** A watch has brought an event, or ended in good order. Only a heartbeat ends an outage. */
  noteLife(): void {
    if (!this.error) this.answeredAt = Date.now();
  }

  private async rest(askedAt: number, signal: AbortSignal): Promise<void> {
    const { heartbeatMs } = this.timing;
    if (this.error || this.isInDoubt()) {
      await this.pause.wait(heartbeatMs / 2, signal);
      return;
    }
    const left = () =>
      Math.min(
        (this.answeredAt ?? askedAt) + heartbeatMs,
        askedAt + beatsPerDiscovery * heartbeatMs,
      ) - Date.now();
    while (!this.isWanted && !signal.aborted && left() > 0)
      await this.pause.wait(left(), signal);
  }
}
