import { createBirpc } from 'birpc';
import {
  type MessagePort,
  parentPort,
  Worker,
  workerData,
} from 'node:worker_threads';
import { ScanSettings } from '../live/ScanSettings';
import { ClusterScanner } from '../scanner/ClusterScanner';
import { ScanHost, Scanner } from '../scanner/ScanHost';

// This file is also the thread's entry, so that no bundler needs telling about one. Nothing that it imports may need
// Backstage, whose packages a dynamic plugin gets from a loader that only the main thread has.

const ROLE = 'reconciliation-health scan';

export interface ScanOrder {
  settings: ScanSettings;
  port: MessagePort;
}

/** Its first message says that it has loaded. Each message to it is a `ScanOrder`. */
export function startScanThread(): Worker {
  return new Worker(__filename, { workerData: ROLE, name: ROLE });
}

/** Offers `own` at the port, and gives what the other end offers. */
export function connectTo<Other extends object, Own extends object>(
  port: MessagePort,
  own: Own,
) {
  return createBirpc<Other, Own>(own, {
    post: message => port.postMessage(message),
    on: listener => port.on('message', listener),
    bind: 'functions',
    timeout: -1,
  });
}

function serve({ settings, port }: ScanOrder): void {
  // The scanner needs its host first, and no call arrives before this function has returned.
  const calls = {} as Scanner;
  const scanner: Scanner = new ClusterScanner(
    settings,
    connectTo<ScanHost, Scanner>(port, calls) as ScanHost,
  );
  Object.assign(calls, {
    tick: () => scanner.tick(),
    noteEntities: revision => scanner.noteEntities(revision),
    noteRemovals: removals => scanner.noteRemovals(removals),
    noteNeighbours: neighbours => scanner.noteNeighbours(neighbours),
    stop: () => scanner.stop(),
  } satisfies Scanner);
}

if (workerData === ROLE && parentPort) {
  parentPort.on('message', serve);
  parentPort.postMessage('loaded');
}
