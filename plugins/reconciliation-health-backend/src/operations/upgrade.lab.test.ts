import { readdirSync } from 'node:fs';
import { kinds, waitFor } from 'reconciliation-health-lab';
import { targetOf } from '../__testUtils__/labObjects';
import { migrationsDirectory } from '../database/openDatabase';
import {
  ActingLab,
  isWaitingForGit,
  kept,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import {
  inArgo,
  pausesOf,
  unpaused,
  volumeOf,
} from './__testUtils__/applications';
import {
  clustersBefore,
  recordedOperationsFor,
  restore,
} from './__testUtils__/recordedOperations';
import { releaseIn } from './__testUtils__/releases';

jest.setTimeout(600_000);

const LAST_RELEASED_MIGRATION = '20261225060000_lease_key.js';

const rig = new ActingLab();
/** By name: the recorded operation, its claim's volume, and what takes it out of Git. */
const left = {};
let lab;

async function migrateAsReleased() {
  for (const name of readdirSync(migrationsDirectory).sort())
    if (name <= LAST_RELEASED_MIGRATION)
      await rig.db.migrate.up({ directory: migrationsDirectory, name });
}

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics'] });
  lab = rig.lab;
  await Promise.all(
    Object.entries(clustersBefore).map(async ([name, setUp]) => {
      await rig.addComponent(name);
      const removeFromGit = await setUp(lab, name);
      const volume = name === 'rerun' ? undefined : await rig.putFile(name);
      left[name] = { removeFromGit, volume };
    }),
  );
  await migrateAsReleased();
  const operations = await waitFor(
    'every recorded object to exist',
    () => recordedOperationsFor(lab),
    PATIENCE_MS,
  );
  await Promise.all(
    operations.map(async recorded => {
      await restore(rig, recorded);
      Object.assign(left[recorded.name], recorded, { id: recorded.row.id });
    }),
  );
  rig.recorder.writes = [];
  for (const name of ['retain-sent', 'delete-sent'])
    left[name].policies = rig.policiesAt('DELETE', `/${name}/pods/`, [
      left[name].volume,
    ]);
  await rig.startBackend();
});
afterAll(() => rig.stop());

const claimIn = namespace => ({ ...kinds.claim, namespace, name: 'data' });
const methodsOf = writes => writes.map(({ method }) => method);

async function endsAs(state, name) {
  const operation = await rig.endsAs(state, left[name]);
  expect(
    await rig.db('operation_locks').where({ operation_id: operation.id }),
  ).toEqual([]);
  return operation;
}

async function expectReserved(name) {
  const { volume } = left[name];
  expect(await rig.dataOn(volume)).toEqual(kept);
  const { claimRef } = await rig.specOf(volume);
  expect([claimRef.namespace, claimRef.name, claimRef.uid]).toEqual([
    name,
    'data',
    undefined,
  ]);
}

describe('an operation that the last release left', () => {
  it.concurrent(
    'waiting for Git keeps its locks, and finishes without a second teardown',
    async () => {
      const name = 'awaiting-git';
      await expect(rig.start(name, 'decommission')).rejects.toMatchObject({
        statusCode: 409,
        body: { operationId: left[name].id },
      });
      expect(isWaitingForGit(await rig.owner.read(left[name].id))).toBe(true);

      await left[name].removeFromGit();
      await endsAs('succeeded', name);
      for (const kind of [kinds.kustomization, kinds.deployment, kinds.claim])
        expect(await lab.list({ ...kind, namespace: name })).toEqual([]);
      expect(rig.writesTo(`/${name}/jobs`)).toEqual([]);
      await expectReserved(name);
    },
  );

  it.concurrent(
    'waiting for Git is cancelled, and restores its pauses',
    async () => {
      const name = 'called-off';
      expect(await pausesOf(lab, name)).toEqual({
        mark: expect.any(String),
        suspend: true,
      });
      await rig.owner.cancel(left[name]);
      await endsAs('cancelled', name);
      expect(await pausesOf(lab, name)).toEqual(unpaused);
    },
  );

  it.concurrent(
    'with its create unanswered reruns the Job from the encrypted copy',
    async () => {
      const name = 'rerun';
      const { saved } = await endsAs('succeeded', name);
      const { spec } = await lab.get({
        ...kinds.job,
        namespace: name,
        name: 'report',
      });
      expect(spec.template.spec.containers[0].env).toEqual([
        { name: 'SETTING', value: 'only in the copy' },
      ]);
      expect(methodsOf(rig.writesTo(`/${name}/jobs`))).toEqual(['POST']);
      expect(saved[0].logs[0].tail).toContain('Wrote the report');
    },
  );

  it.concurrent(
    'with its delete applied but unanswered installs the release again, on its old volume',
    async () => {
      const name = 'reinstall';
      await endsAs('succeeded', name);
      expect(methodsOf(rig.writesTo(`/${name}/helmreleases`))).toEqual([
        'POST',
      ]);
      expect(await volumeOf(lab, name)).toBe(left[name].volume);
      expect(await rig.dataOn(left[name].volume)).toEqual(kept);
    },
  );

  it.concurrent.each(['retain', 'delete'])(
    'with the write to %s sent but not applied releases the claim, and keeps its file',
    async write => {
      const name = `${write}-sent`;
      await endsAs('succeeded', name);
      expect(await lab.get(claimIn(name))).toBeUndefined();
      expect(left[name].policies).toEqual(['Retain']);
      await expectReserved(name);
    },
  );

  it.concurrent(
    'with its request sent but not applied retries the release',
    async () => {
      const name = 'retry-sent';
      await endsAs('succeeded', name);
      expect((await lab.get(releaseIn(name))).status.conditions).toContainEqual(
        expect.objectContaining({ type: 'Ready', status: 'True' }),
      );
    },
  );

  it.concurrent(
    'about to prune a claim that its plan did not retain loses no data',
    async () => {
      const name = 'pruning-retry-sent';
      const { volume } = left[name];
      // Its user confirmed no such loss, so stopping is as right as retaining first.
      const { state } = await rig.until(left[name], () => false);
      expect(rig.writesTo(`/${name}/helmreleases`)).toHaveLength(
        state === 'failed' ? 0 : 1,
      );
      if (state === 'failed')
        await rig.endsAs(
          'succeeded',
          rig.start(name, 'retry-release', targetOf(releaseIn(name))),
        );
      await rig.untilGone(claimIn(name));
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent('finished reads whole, and lets finalize follow', async () => {
    const name = 'deleted';
    const { id, answer, volume } = left[name];
    expect(await rig.owner.read(id)).toMatchObject(answer);
    expect((await rig.owner.list(name)).items).toMatchObject([
      { id, state: 'succeeded', outcome: answer.outcome },
    ]);

    await rig.endsAs('succeeded', rig.start(name, 'finalize'));
    expect(await lab.get(inArgo(kinds.application, name))).toBeUndefined();
    expect(await lab.get({ ...kinds.namespace, name })).toBeUndefined();
    expect(await rig.dataOn(volume)).toEqual(kept);
  });
});
