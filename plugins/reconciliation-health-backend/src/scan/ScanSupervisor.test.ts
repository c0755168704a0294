import { EventEmitter } from 'node:events';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { waitFor } from 'reconciliation-health-lab';
import { migratedDatabase } from '../__testUtils__/databases';
import { readSettings } from '../config/readSettings';
import { ClusterStore } from '../database/ClusterStore';
import { ClusterScanner } from './scanner/ClusterScanner';
import { ScanSupervisor } from './ScanSupervisor';
import { startScanThread } from './thread/scanThread';

jest.mock('./thread/scanThread');
jest.mock('./scanner/ClusterScanner');
jest.setTimeout(60_000);

const clusters = ['one', 'two', 'three'];
const noThread = new Error('No thread here.');

let db;
let logger;
let supervisor;
/** A thread that loads for as long as the test wants. */
let thread;

beforeEach(async () => {
  jest.resetAllMocks();
  thread = new EventEmitter();
  startScanThread.mockReturnValue(thread);
  logger = mockServices.logger.mock({ child: () => logger });
  db = await migratedDatabase('SQLITE_3');
  for (const name of clusters)
    await new ClusterStore(db).put({ name, source: 'kubernetes' });
  supervisor = new ScanSupervisor({
    db,
    logger,
    ruleRegistry: { rules: [], kinds: [] },
    scheduler: mockServices.scheduler.mock(),
    settings: readSettings(new ConfigReader({})),
  });
  supervisor.wake();
});
afterEach(() => supervisor.stop());

const leases = () =>
  db('leases')
    .whereLike('resource', 'cluster:%')
    .where('expires_at', '>', 0)
    .orderBy('resource');

const allLeased = () =>
  waitFor('a lease on each cluster', async () => {
    const held = await leases();
    return held.length === clusters.length && held;
  });

it('takes its whole share and renews its leases while a thread is loading', async () => {
  try {
    const first = await allLeased();
    await waitFor('each lease to be renewed', async () =>
      (
        await leases()
      ).every((lease, index) => lease.expires_at > first[index].expires_at),
    );
    expect(ClusterScanner).not.toHaveBeenCalled();
  } finally {
    thread.emit('error', noThread);
  }
  await waitFor(
    'each scanner to be told what came meanwhile',
    () =>
      ClusterScanner.prototype.noteEntities.mock.calls.length ===
      clusters.length,
  );
  expect(startScanThread).toHaveBeenCalledTimes(1);
});

it('names a scanner that cannot start, and takes its cluster on again', async () => {
  ClusterScanner.mockImplementationOnce(() => {
    throw new Error('Out of order.');
  });
  await allLeased();
  thread.emit('error', noThread);
  await waitFor(
    'a second try',
    () => ClusterScanner.mock.calls.length > clusters.length,
  );
  expect(logger.error.mock.calls).toEqual([
    ['Could not start scanning cluster one: Out of order.'],
  ]);
  expect(ClusterScanner.mock.lastCall[0].cluster).toBe('one');
});
