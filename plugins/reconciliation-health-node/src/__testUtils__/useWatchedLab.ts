import { FaultProxy, type Lab, startLab } from 'reconciliation-health-lab';
import { connectDirectly } from '../connection/connectDirectly';
import type { ClusterConnection } from '../connection/ClusterConnection';
import {
  ClusterWatcher,
  type ClusterWatcherOptions,
} from '../watch/ClusterWatcher';

const timing = {
  heartbeatMs: 300,
  patienceMs: 3000,
  watchSeconds: 2,
  brokenAfterMs: 2500,
  maxBackoffMs: 500,
};

/** Polls until the assertions hold, and else fails with the last one's own message. */
export async function eventually(assertions: () => unknown): Promise<void> {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      await assertions();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise(resolve => setTimeout(resolve, 25));
    }
  }
}

/** One lab for the file, and a fresh proxy for each test. No test may leave a socket open. */
export function useWatchedLab() {
  const watchers: ClusterWatcher[] = [];
  const rig = {
    lab: undefined as unknown as Lab,
    proxy: undefined as unknown as FaultProxy,

    connect(token?: string): Promise<ClusterConnection> {
      return connectDirectly({
        url: rig.proxy.url,
        token: token ?? rig.lab.token('admin'),
        skipTLSVerify: true,
      });
    },

    async start(
      options: Partial<ClusterWatcherOptions> & { token?: string } = {},
    ) {
      const watcher = new ClusterWatcher({
        connection: options.connection ?? (await rig.connect(options.token)),
        onChange: () => {},
        ...options,
        timing: { ...timing, ...options.timing },
      });
      watchers.push(watcher);
      watcher.start();
      return watcher;
    },

    async sync(
      options: Partial<ClusterWatcherOptions> & { token?: string } = {},
    ) {
      const watcher = await rig.start(options);
      await eventually(() => expect(watcher.state().synced).toBe(true));
      return watcher;
    },
  };

  jest.setTimeout(90_000);
  beforeAll(async () => {
    rig.lab = await startLab();
  }, 300_000);
  afterAll(() => rig.lab?.stop());
  beforeEach(async () => {
    rig.proxy = await new FaultProxy(rig.lab).start();
  });
  afterEach(async () => {
    try {
      await Promise.all(watchers.splice(0).map(watcher => watcher.stop()));
      await eventually(() => expect(rig.proxy.sockets.size).toBe(0));
    } finally {
      await rig.proxy.stop();
    }
  });
  return rig;
}
