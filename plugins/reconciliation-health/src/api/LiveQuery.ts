import { ResponseError } from '@backstage/errors';
import type { SignalApi } from '@backstage/plugin-signals-react';
import { CHANGE_SIGNAL_CHANNEL } from 'backstage-plugin-reconciliation-health-common';
import { describeError } from './describeError';

export const POLL_MS = 10_000;
/** Signals are lost while their socket is down, so polling never stops. */
export const POLL_BESIDE_SIGNALS_MS = 30_000;
/** Every user gets a signal for every change, so a busy cluster must not set the pace. */
export const MIN_GAP_MS = 2_000;
export const TIMEOUT_MS = 20_000;

export interface QueryState<T> {
  /** The last answer. It is out of date while `failure` is set. */
  answer?: T;
  answeredAt?: string;
  failure?: { message: string; forbidden: boolean; notFound?: boolean };
}

/** Keeps one answer of the backend current for as long as anyone listens, with one request at a time. */
export class LiveQuery<T> {
  private state: QueryState<T> = {};
  private readonly listeners = new Set<() => void>();
  private stop?: () => void;
  private requestSoon?: () => void;

  constructor(
    private readonly load: () => Promise<T>,
    private readonly signals?: SignalApi,
    /** An answer that is about to change is asked for again as soon as the gap allows. */
    private readonly isMoving?: (answer: T) => boolean,
  ) {}

  readonly getState = (): QueryState<T> => this.state;

  readonly refresh = (): void => this.requestSoon?.();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    this.stop ??= this.start();
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      this.stop?.();
      this.stop = this.requestSoon = undefined;
      // Nothing keeps it current now, so a later visit must not see it.
      this.state = {};
    };
  };

  private start(): () => void {
    let stopped = false;
    let busy = false;
    let wanted = false;
    let timer: ReturnType<typeof setTimeout> | undefined;

    const request = async () => {
      clearTimeout(timer);
      busy = true;
      wanted = false;
      const next = await this.nextState();
      if (stopped) return;
      timer = setTimeout(() => {
        busy = false;
        const poll =
          this.signals && !next.failure ? POLL_BESIDE_SIGNALS_MS : POLL_MS;
        const isMoving =
          next.answer && !next.failure && this.isMoving?.(next.answer);
        wanted ||= Boolean(isMoving) && !document.hidden;
        timer = setTimeout(request, wanted ? 0 : poll - MIN_GAP_MS);
      }, MIN_GAP_MS);
      this.state = next;
      this.listeners.forEach(listener => listener());
    };
    const requestIfVisible = () => {
      if (!document.hidden) this.refresh();
    };

    this.requestSoon = () => {
      if (busy) wanted = true;
      else request();
    };
    const subscription = this.signals?.subscribe(
      CHANGE_SIGNAL_CHANNEL,
      requestIfVisible,
    );
    document.addEventListener('visibilitychange', requestIfVisible);
    request();

    return () => {
      stopped = true;
      clearTimeout(timer);
      subscription?.unsubscribe();
      document.removeEventListener('visibilitychange', requestIfVisible);
    };
  }

  private async nextState(): Promise<QueryState<T>> {
    try {
      const answer = await withTimeout(this.load());
      return { answer, answeredAt: new Date().toISOString() };
    } catch (error) {
      const status = error instanceof ResponseError && error.statusCode;
      const failure = {
        message: describeError(error),
        forbidden: status === 403,
        ...(status === 404 && { notFound: true }),
      };
      // What the user may no longer see is not kept.
      return status === 403 || status === 404
        ? { failure }
        : { ...this.state, failure };
    }
  }
}

function withTimeout<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`No answer within ${TIMEOUT_MS / 1000} seconds`)),
      TIMEOUT_MS,
    );
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
