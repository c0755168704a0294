import { LoggerService } from '@backstage/backend-plugin-api';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { MessageChannel, type Worker } from 'node:worker_threads';
import { describeError } from '../../util/describeError';
import { ScanSettings } from '../live/ScanSettings';
import { ClusterScanner } from '../scanner/ClusterScanner';
import { ScanHost, Scanner } from '../scanner/ScanHost';
import { connectTo, ScanOrder, startScanThread } from './scanThread';

const MAX_THREADS = 4;

interface Thread {
  worker: Worker;
  /** What to do for each of its scanners if it dies. */
  scanners: Set<() => void>;
}

/** The threads on which clusters are read and evaluated. One core is left to the rest of Backstage. */
export class ScanThreads {
  private readonly threads = new Set<Thread>();
  private readonly limit = Math.min(
    Math.max(availableParallelism() - 1, 1),
    MAX_THREADS,
  );
  private isUnavailable = false;
  /** One at a time, so that each finds the threads as the last has left them. */
  private lastPlaced: Promise<unknown> = Promise.resolve();

  constructor(private readonly logger: LoggerService) {}

  /**
   * Does not wait for a thread to load, which on a busy machine can outlast a lease; the scanner's calls do.
   * After `onLost`, the scanner can only be stopped.
   */
  start(settings: ScanSettings, host: ScanHost, onLost: () => void): Scanner {
    const placed = this.lastPlaced.then(() =>
      this.place(settings, host, onLost),
    );
    const settled = placed.catch(error => {
      this.logger.error(
        `Could not start scanning cluster ${settings.cluster}: ${describeError(
          error,
        )}`,
      );
      onLost();
      return undefined;
    });
    this.lastPlaced = settled;
    return {
      tick: async () => (await placed).tick(),
      noteEntities: async revision => (await placed).noteEntities(revision),
      noteRemovals: async removals => (await placed).noteRemovals(removals),
      noteNeighbours: async all => (await placed).noteNeighbours(all),
      stop: async () => (await settled)?.stop(),
    };
  }

  /** Stop the scanners first. */
  async stop(): Promise<void> {
    await Promise.all(
      [...this.threads].map(({ worker }) => worker.terminate()),
    );
  }

  private async place(
    settings: ScanSettings,
    host: ScanHost,
    onLost: () => void,
  ): Promise<Scanner> {
    const thread = await this.pick();
    if (!thread) return new ClusterScanner(settings, host);
    const { port1, port2: port } = new MessageChannel();
    const remote = connectTo<Scanner, ScanHost>(port1, host);
    const close = () => {
      thread.scanners.delete(lose);
      remote.$close(new Error('Its thread has ended.'));
      port1.close();
    };
    function lose() {
      close();
      onLost();
    }
    thread.scanners.add(lose);
    thread.worker.postMessage({ settings, port } satisfies ScanOrder, [port]);
    return {
      tick: () => remote.tick(),
      noteEntities: revision => remote.noteEntities(revision),
      noteRemovals: removals => remote.noteRemovals(removals),
      noteNeighbours: neighbours => remote.noteNeighbours(neighbours),
      stop: async () =>
        remote.$closed ? undefined : remote.stop().finally(close),
    };
  }

  private async pick(): Promise<Thread | undefined> {
    const idlest = [...this.threads]
      .sort((a, b) => a.scanners.size - b.scanners.size)
      .at(0);
    if (
      this.isUnavailable ||
      idlest?.scanners.size === 0 ||
      this.threads.size >= this.limit
    )
      return idlest;
    try {
      return await this.open();
    } catch (error) {
      // A backend that is run from source, by a tool that compiles only for its own thread, must still scan.
      this.isUnavailable = true;
      this.logger.info(
        `Clusters are evaluated on the main thread, because no other could be started: ${describeError(
          error,
        )}`,
      );
      return idlest;
    }
  }

  private async open(): Promise<Thread> {
    const worker = startScanThread();
    await once(worker, 'message');
    const thread: Thread = { worker, scanners: new Set() };
    this.threads.add(thread);
    worker.on('error', error =>
      this.logger.error(`A scan thread has died: ${describeError(error)}`),
    );
    worker.on('exit', () => {
      this.threads.delete(thread);
      thread.scanners.forEach(lose => lose());
    });
    return thread;
  }
}
