import { once } from 'node:events';
import { createServer } from 'node:http';
import { kinds, startLab, waitFor } from 'reconciliation-health-lab';
import { databases } from '../../__testUtils__/databases';
import { component, ID } from '../../__testUtils__/fixtures';
import { ownedNamespace } from '../../__testUtils__/labObjects';
import { startActing } from '../../__testUtils__/startActing';
import { ActingLab, PATIENCE_MS } from './ActingLab';
import {
  application,
  inArgo,
  project,
  untilHealthy,
  workloads,
} from './applications';

/** Two control planes, each behind a recorder, and the backends that are configured for some of them. */
export class HubAndSpoke {
  readonly hub = new ActingLab();
  readonly spoke = new ActingLab();
  readonly entities = [];
  /** Takes every request, and answers none. */
  private readonly silent = createServer(() => {});
  private readonly backends = new Set();

  async start() {
    await this.hub.attach(await startLab());
    await this.spoke.attach(
      await this.hub.lab.addCluster('spoke', { crds: true }),
    );
    await once(this.silent.listen(0, '127.0.0.1'), 'listening');
  }

  /**
   * `acts` and `scans` name clusters: `hub`, `spoke` or `silent`. `actsIn` and `scansIn` make a name lead to another of
   * them. `namespaces` keeps the scans cheap where no test looks at them.
   */
  async startBackend({
    acts,
    scans = [],
    actsIn = {},
    scansIn = {},
    namespaces = undefined,
    db = undefined,
  }) {
    const database =
      db ??
      (await databases.init(databases.eachSupportedId().flat().sort()[0]));
    const started = await startActing({
      ...this.hub,
      db: database,
      entities: this.entities,
      clusters: scans.map(name => ({
        name,
        namespaces,
        ...this.accessTo(scansIn[name] ?? name, 'reader'),
      })),
      actions: {
        clusters: acts.map(name => ({
          name,
          ...this.accessTo(actsIn[name] ?? name, 'actor'),
        })),
      },
    });
    const backend = {
      ...started,
      db: database,
      stop: () => this.backends.delete(backend) && started.stop(),
    };
    this.backends.add(backend);
    return backend;
  }

  async stop() {
    await Promise.all([...this.backends].map(backend => backend.stop()));
    this.silent.closeAllConnections();
    this.silent.close();
    await this.spoke.recorder?.stop();
    await this.hub.stop();
  }

  /** An Application on the hub that deploys the usual workloads to the spoke. Gives the volume that has the file. */
  async deploy(
    name,
    { annotations = { [ID]: name }, manifests = workloads(name), cluster } = {},
  ) {
    const { lab } = this.hub;
    this.entities.push(component(name, annotations));
    await this.spoke.lab.apply(ownedNamespace(name));
    lab.git.write(name, manifests);
    await lab.apply([
      project(name),
      application(name, {
        destination: { ...(cluster ?? { name: 'spoke' }), namespace: name },
      }),
    ]);
    await untilHealthy(lab, name);
    return this.spoke.putFile(name);
  }

  applicationOf(name) {
    return this.hub.lab.get(inArgo(kinds.application, name));
  }

  /** What the spoke has of the usual workloads. */
  async leftOf(namespace) {
    const lists = await Promise.all(
      [kinds.deployment, kinds.claim, kinds.cronJob].map(async kind =>
        (
          await this.spoke.lab.list({ ...kind, namespace })
        ).map(({ metadata }) => metadata.name),
      ),
    );
    return lists.flat();
  }

  /** Has Argo CD heal the Application until it waits 18 seconds before the next time. Gives when those are over. */
  async makeBackOff(name) {
    const nightly = { ...kinds.cronJob, namespace: name, name: 'nightly' };
    let state;
    for (const heals of [1, 2, 3]) {
      await this.spoke.lab.delete(nightly);
      state = await waitFor(
        `self-heal ${heals} of ${name}`,
        async () => {
          const { operationState, sync } = (await this.applicationOf(name))
            .status;
          return (
            operationState.operation.sync.autoHealAttemptsCount >= heals &&
            operationState.phase === 'Succeeded' &&
            sync.status === 'Synced' &&
            operationState
          );
        },
        PATIENCE_MS,
      );
    }
    // The time is cut off at the second.
    return Date.parse(state.finishedAt) + 19_000;
  }

  /** Resolves once Argo CD has looked at the Application after that time, and gives it. */
  async refreshedAfter(name, time) {
    const annotation = 'argocd.argoproj.io/refresh';
    await waitFor('the back-off to end', () => Date.now() > time, PATIENCE_MS);
    await this.hub.lab.patch(inArgo(kinds.application, name), {
      metadata: { annotations: { [annotation]: 'normal' } },
    });
    return waitFor(
      `a refresh of ${name}`,
      async () => {
        const found = await this.applicationOf(name);
        return !found.metadata.annotations[annotation] && found;
      },
      PATIENCE_MS,
    );
  }

  private accessTo(name, account) {
    if (name === 'silent') {
      const url = `http://127.0.0.1:${this.silent.address().port}`;
      return { url, token: 'unused', skipTLSVerify: true };
    }
    const { lab, recorder } = this[name];
    const token = lab.token(account);
    return account === 'actor'
      ? { url: recorder.url, token, skipTLSVerify: true }
      : { url: lab.url, token, caData: lab.caData };
  }
}
