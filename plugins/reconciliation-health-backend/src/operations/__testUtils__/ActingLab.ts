import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds, startLab, waitFor } from 'reconciliation-health-lab';
import { databases } from '../../__testUtils__/databases';
import { exampleKinds } from '../../__testUtils__/exampleKinds';
import { component, ID } from '../../__testUtils__/fixtures';
import { ownedNamespace } from '../../__testUtils__/labObjects';
import { startActing } from '../../__testUtils__/startActing';
import { startRecorder } from '../../__testUtils__/startRecorder';
import { volumeOf } from './applications';

export const ORDERS = '42 orders';
/** With the policy too, since a provisioner may only be late in destroying the file. */
export const kept = { policy: 'Retain', file: ORDERS };
export const PATIENCE_MS = 180_000;

export const codesOf = notes => notes.map(({ code }) => code);

function expectUnblocked({ blockers }) {
  expect(blockers).toEqual([]);
}

/** The outcome is in the comparison so that a failure shows it. */
function expectState({ state, outcome }, wanted) {
  expect(`${state}: ${outcome}`).toMatch(new RegExp(`^${wanted}:`));
}

/** One lab and one backend for concurrent tests. Each test keeps to a component and a namespace of one name. */
export class ActingLab {
  lab;
  db;
  recorder;
  backend;
  owner;
  readonly entities = [];
  private readonly interceptors = [];

  async startCluster(options = {}) {
    await this.attach(await startLab(options));
    // PostgreSQL where there is one.
    this.db = await databases.init(
      databases.eachSupportedId().flat().sort()[0],
    );
  }

  async attach(lab) {
    this.lab = lab;
    this.recorder = await startRecorder(lab);
    this.recorder.intercept = async call => {
      for (const intercept of this.interceptors) {
        const verdict = await intercept(call);
        if (verdict) return verdict;
      }
      return undefined;
    };
  }

  async startBackend(options = {}) {
    const { lab, recorder, db, entities } = this;
    this.backend = await startActing({
      lab,
      recorder,
      db,
      entities,
      kinds: exampleKinds(),
      ...options,
    });
    this.owner = this.backend.as('owner');
  }

  async stop() {
    await this.backend?.stop();
    await this.recorder?.stop();
    await this.lab?.stop();
  }

  async addComponent(name) {
    this.entities.push(component(name, { [ID]: name }));
    await this.lab.apply(ownedNamespace(name));
  }

  /** Runs `act` before each such request of the backend is passed on. It may give a verdict, as the recorder takes them. */
  before(method, pathPart, act) {
    this.interceptors.push(call =>
      call.method === method && call.path.includes(pathPart)
        ? act(call)
        : undefined,
    );
  }

  /** The backend's writes to such paths, without Events. */
  writesTo(pathPart) {
    return this.recorder.writes.filter(
      ({ path }) => path.includes(pathPart) && !/\/events$|dryRun/.test(path),
    );
  }

  /** Confirms a plan that must have no blocker, with all its unknown effects. */
  async confirm(plan) {
    expectUnblocked(plan);
    return this.owner.confirm(plan, {
      acknowledged: plan.unknownEffects.map(({ name }) => name),
    });
  }

  async start(name, action, target?) {
    return this.confirm(await this.owner.plan(name, action, target));
  }

  /** Confirms the plan, and holds the operation's opening Event back until `change` is made. */
  async confirmThen(plan, change) {
    const started = this.confirm(plan);
    const changed = started.then(change);
    const id = started.then(
      operation => operation.id,
      () => undefined,
    );
    this.before('POST', '/events', async ({ body }) => {
      if (body.metadata.name.includes(await id)) await changed.catch(() => {});
    });
    await changed;
    return started;
  }

  until({ id }, holds, timeoutMs = PATIENCE_MS) {
    return waitFor(
      `the operation to satisfy ${holds}`,
      async () => {
        const operation = await this.owner.read(id);
        if (holds(operation) || operation.state !== 'running') return operation;
        throw new Error(
          JSON.stringify(
            operation.steps.filter(({ state }) => state === 'running'),
          ),
        );
      },
      timeoutMs,
    );
  }

  async endsAs(state, started, timeoutMs?) {
    const operation = await this.until(await started, () => false, timeoutMs);
    expectState(operation, state);
    return operation;
  }

  async untilWaitingForGit(started) {
    const operation = await this.until(await started, isWaitingForGit);
    expectState(operation, 'running');
    return operation;
  }

  /** Puts a file on the claim's volume, and gives the volume's name. */
  async putFile(namespace, claimName = 'data') {
    const volume = await volumeOf(this.lab, namespace, claimName);
    writeFileSync(join(this.lab.volumeDirectory(volume), 'orders.txt'), ORDERS);
    return volume;
  }

  async specOf(volume) {
    return (await this.lab.get({ ...kinds.volume, name: volume }))?.spec;
  }

  async policyOf(volume) {
    return (await this.specOf(volume))?.persistentVolumeReclaimPolicy;
  }

  async dataOn(volume) {
    const path = join(this.lab.volumeDirectory(volume), 'orders.txt');
    return {
      policy: await this.policyOf(volume),
      file: existsSync(path) ? readFileSync(path, 'utf8') : undefined,
    };
  }

  /** Gives a list that gets the volumes' policies as they are when each such write goes out. */
  policiesAt(method, pathPart, volumes) {
    const seen = [];
    this.before(method, pathPart, async () => {
      seen.push(...(await Promise.all(volumes.map(one => this.policyOf(one)))));
    });
    return seen;
  }

  /** Nothing for an object that has gone or is going. */
  async liveUidOf(ref) {
    const { uid, deletionTimestamp } =
      (await this.lab.get(ref))?.metadata ?? {};
    return deletionTimestamp ? undefined : uid;
  }

  untilGone(ref) {
    return waitFor(
      `${ref.kind} ${ref.name} to go`,
      async () => !(await this.lab.get(ref)),
      PATIENCE_MS,
    );
  }
}

export function isWaitingForGit({ steps }) {
  return steps.some(
    ({ phase, state }) => phase === 'git' && state === 'running',
  );
}
