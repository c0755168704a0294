import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { job, kinds, type Lab, podScript, startLab } from '../..';
import {
  application,
  applicationSet,
  appRef,
  conditionOf,
  refreshed,
  synced,
} from '../../__testUtils__/argoObjects';
import { including, labProbes } from '../../__testUtils__/labProbes';

jest.setTimeout(240_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'metrics'] });
});

afterAll(() => lab?.stop());

const inPhase = (phase: string) => ({ status: { phase } });
const syncOptions = (value: string) => ({
  'argocd.argoproj.io/sync-options': value,
});

function hook(
  namespace: string,
  name: string,
  type: string,
  script = {},
  more = {},
  pod = {},
) {
  const made = job(namespace, name, { annotations: podScript(script), pod });
  const annotations = { 'argocd.argoproj.io/hook': type, ...more };
  return { ...made, metadata: { ...made.metadata, annotations } };
}

describe('Argo CD', () => {
  it.concurrent(
    'reverts a change with selfHeal, until automated sync is disabled',
    async () => {
      const { namespace, ref, configMap, becomes } = await labProbes(
        lab,
        'heal',
      );
      const settings = ref('configMap', 'settings');
      lab.git.write(namespace, configMap('settings', {}, { mode: 'git' }));
      await lab.apply(application(namespace));
      await becomes(appRef(namespace), synced);
      await lab.patch(settings, { data: { mode: 'live' } });
      await becomes(settings, { data: { mode: 'git' } });
      await becomes(appRef(namespace), synced);

      await lab.apply(
        application(namespace, {
          syncPolicy: { automated: { enabled: false, selfHeal: true } },
        }),
      );
      await lab.patch(settings, { data: { mode: 'live' } });
      expect(
        await becomes(appRef(namespace), {
          status: { sync: { status: 'OutOfSync' } },
        }),
      ).not.toHaveProperty('operation');
      expect((await lab.get(settings))?.data).toEqual({ mode: 'live' });
    },
  );

  it.concurrent(
    'halts a cascade for Delete=confirm, and spares Delete=false but not Prune=false',
    async () => {
      const { namespace, configMap, configMaps, becomes, goes } =
        await labProbes(lab, 'cascade');
      const app = appRef(namespace);
      lab.git.write(namespace, [
        configMap('asks', syncOptions('Delete=confirm')),
        configMap('spared', syncOptions('Delete=false')),
        configMap('unpruned', syncOptions('Prune=false')),
      ]);
      await lab.apply(application(namespace));
      await becomes(app, synced);
      await lab.delete(app);
      // The second pass begins only when the first has done all that it would.
      await refreshed(lab, namespace);
      expect((await refreshed(lab, namespace)).status).not.toHaveProperty(
        'conditions',
      );
      expect(await configMaps()).toHaveLength(3);

      await lab.patch(app, {
        metadata: {
          annotations: {
            'argocd.argoproj.io/deletion-approved': new Date().toISOString(),
          },
        },
      });
      await goes(app);
      expect(await configMaps()).toEqual(['spared']);
    },
  );

  it.concurrent(
    'keeps a deleted project until its last Application has gone',
    async () => {
      const {
        namespace: name,
        configMap,
        becomes,
        goes,
      } = await labProbes(lab, 'project');
      const project = { ...kinds.appProject, namespace: 'argocd', name };
      lab.git.write(name, configMap('settings'));
      await lab.apply([
        { ...kinds.appProject, metadata: application(name).metadata, spec: {} },
        application(name, { project: name, syncPolicy: {} }),
      ]);
      await lab.delete(project);
      await lab.apply(application(name, { project: name }));
      await becomes(appRef(name), synced);
      expect(await lab.get(project)).toBeDefined();
      await lab.delete(appRef(name));
      await goes(project);
    },
  );

  it.concurrent.each([
    ['generated', (names: string[]) => lab.apply(applicationSet('set', names))],
    [
      'nested',
      (names: string[]) => {
        lab.git.write(
          'parent',
          names.map(name => application(name)),
        );
        return lab.apply(
          application('parent', {
            syncPolicy: {
              automated: { prune: true, selfHeal: true, allowEmpty: true },
            },
          }),
        );
      },
    ],
  ])(
    'restores a %s Application until its parent drops it',
    async (name, declare) => {
      const { ref, configMap, configMaps, becomes, goes } = await labProbes(
        lab,
        name,
      );
      const child = appRef(name);
      lab.git.write(name, configMap('settings'));
      await declare([name]);
      const { uid } = (await becomes(child, synced)).metadata;

      await lab.patch(child, { spec: { syncPolicy: { automated: null } } });
      await becomes(child, { spec: application(name).spec });
      await lab.delete(child);
      await becomes(child, {
        ...synced,
        metadata: { uid: expect.not.stringMatching(String(uid)) },
      });
      await becomes(ref('configMap', 'settings'), {});

      await declare([]);
      await goes(child);
      expect(await configMaps()).toEqual([]);
    },
  );

  it.concurrent(
    'keeps what a create-update set has dropped, and stops overwriting it',
    async () => {
      const {
        namespace: name,
        configMap,
        becomes,
        goes,
      } = await labProbes(lab, 'dropped');
      const set = {
        ...kinds.applicationSet,
        namespace: 'argocd',
        name: 'keeper',
      };
      const declare = (apps: string[]) =>
        lab.apply(
          applicationSet(set.name, apps, {
            syncPolicy: { applicationsSync: 'create-update' },
          }),
        );
      const annotate = () =>
        lab.patch(appRef(name), {
          metadata: { annotations: { note: 'mine' } },
        });
      lab.git.write(name, configMap('settings'));
      await declare([name]);
      await becomes(appRef(name), synced);
      await annotate();
      await becomes(appRef(name), {
        metadata: expect.not.objectContaining({
          annotations: expect.anything(),
        }),
      });

      await declare(['successor']);
      await becomes(set, {
        status: { resources: [{ name }, { name: 'successor' }] },
      });
      await annotate();
      await lab.delete(appRef('successor'));
      await becomes(appRef('successor'), {
        metadata: expect.not.objectContaining({
          deletionTimestamp: expect.anything(),
        }),
      });
      expect((await lab.get(appRef(name)))?.metadata).toMatchObject({
        annotations: { note: 'mine' },
        ownerReferences: [{ name: set.name }],
      });
      await lab.delete(appRef(name));
      await goes(appRef(name));
      await becomes(set, { status: { resources: [{ name: 'successor' }] } });
    },
  );

  it.concurrent(
    'is Healthy with one member missing, and Missing with all',
    async () => {
      const { namespace, ref, configMap, becomes } = await labProbes(
        lab,
        'missing',
      );
      const app = appRef(namespace);
      const outOfSync = (status: string) => ({
        status: { sync: { status: 'OutOfSync' }, health: { status } },
      });
      lab.git.write(namespace, [configMap('one'), configMap('two')]);
      await lab.apply({
        ...application(namespace, { syncPolicy: {} }),
        operation: { sync: {} },
      });
      await becomes(app, synced);
      await lab.delete(ref('configMap', 'one'));
      await becomes(app, outOfSync('Healthy'));
      await lab.delete(ref('configMap', 'two'));
      expect(
        (await becomes(app, outOfSync('Missing'))).status.resources,
      ).toHaveLength(2);
    },
  );

  it.concurrent(
    'runs sync hooks around the members, and deletes those that ask for it',
    async () => {
      const { namespace, ref, configMap, configMaps, becomes, goes } =
        await labProbes(lab, 'hooks');
      const app = appRef(namespace);
      lab.git.write(namespace, [
        configMap('settings'),
        hook(
          namespace,
          'migrate',
          'PreSync',
          {},
          {},
          { serviceAccountName: 'migrator' },
        ),
        hook(
          namespace,
          'smoke',
          'PostSync',
          {},
          { 'argocd.argoproj.io/hook-delete-policy': 'HookSucceeded' },
        ),
      ]);
      await lab.apply(application(namespace));
      await becomes(app, {
        status: {
          operationState: {
            phase: 'Running',
            message: 'waiting for completion of hook batch/Job/migrate',
          },
          resources: including({ name: 'migrate', hook: true }),
        },
      });
      expect(await configMaps()).toEqual([]);

      // Its pod cannot be created until now.
      await lab.apply({
        ...kinds.serviceAccount,
        metadata: { namespace, name: 'migrator' },
      });
      const { status } = await becomes(app, synced);
      expect(status.operationState.syncResult.resources).toMatchObject([
        { name: 'migrate', hookType: 'PreSync', hookPhase: 'Succeeded' },
        { name: 'settings', syncPhase: 'Sync' },
        { name: 'smoke', hookType: 'PostSync', hookPhase: 'Succeeded' },
      ]);
      await goes(ref('job', 'smoke'));
      expect(
        (await lab.get(ref('job', 'migrate')))?.metadata,
      ).not.toHaveProperty('finalizers');
    },
  );

  it.concurrent(
    'runs PreDelete before the cascade and again after a failure, keeps the error, and leaves PostDelete',
    async () => {
      const {
        namespace,
        ref,
        configMap,
        configMaps,
        becomes,
        hasCondition,
        goes,
      } = await labProbes(lab, 'farewell');
      const app = appRef(namespace);
      const commit = (script: object) =>
        lab.git.write(namespace, [
          configMap('settings', syncOptions('Delete=confirm')),
          hook(namespace, 'deregister', 'PreDelete', script),
          hook(namespace, 'notify', 'PostDelete'),
        ]);
      commit({ 'exit-code': 1 });
      await lab.apply(application(namespace));
      expect((await becomes(app, synced)).metadata.finalizers).toHaveLength(5);
      expect(await lab.list({ ...kinds.job, namespace })).toEqual([]);

      await lab.delete(app);
      const { uid } = (await becomes(ref('job', 'deregister'), {})).metadata;
      const failure = {
        type: 'DeletionError',
        message:
          'error executing pre-delete hooks: PreDelete hook(s) failed: farewell/deregister',
      };
      await hasCondition(app, failure);
      await becomes(ref('job', 'deregister'), {
        metadata: { uid: expect.not.stringMatching(String(uid)) },
      });

      commit({});
      await becomes(app, {
        metadata: {
          finalizers: expect.not.arrayContaining([
            'pre-delete-finalizer.argocd.argoproj.io',
          ]),
        },
      });
      expect(
        conditionOf(await refreshed(lab, namespace), failure.type),
      ).toMatchObject(failure);
      expect(await configMaps()).toEqual(['settings']);
      await lab.patch(app, {
        metadata: {
          annotations: {
            'argocd.argoproj.io/deletion-approved': new Date().toISOString(),
          },
        },
      });
      await goes(app);
      expect(await configMaps()).toEqual([]);
      expect(await lab.list({ ...kinds.job, namespace })).toMatchObject([
        { metadata: { name: 'notify' }, status: { succeeded: 1 } },
      ]);
    },
  );

  it.concurrent(
    'neither prunes everything by itself, nor prunes Prune=confirm without approval',
    async () => {
      const {
        namespace,
        ref,
        configMap,
        configMaps,
        becomes,
        hasCondition,
        goes,
      } = await labProbes(lab, 'prune');
      const app = appRef(namespace);
      lab.git.write(namespace, configMap('asks', syncOptions('Prune=confirm')));
      await lab.apply(application(namespace));
      await becomes(app, synced);
      lab.git.write(namespace, []);
      await hasCondition(app, {
        type: 'SyncError',
        message: expect.stringContaining('will wipe out all resources'),
      });
      lab.git.write(namespace, configMap('other'));
      await becomes(app, {
        status: {
          operationState: {
            message: 'waiting for pruning confirmation of /ConfigMap/asks',
          },
        },
      });
      expect(await configMaps()).toEqual(['asks']);
      await lab.patch(app, {
        metadata: {
          annotations: {
            'argocd.argoproj.io/deletion-approved': new Date().toISOString(),
          },
        },
      });
      await goes(ref('configMap', 'asks'));
    },
  );
});

describe('the platform operator', () => {
  async function boxesIn(namespace: string) {
    const probes = await labProbes(lab, namespace);
    const box = probes.ref('dataBox', 'models');
    const storeOfBox = async () => {
      const { status, metadata } = await probes.becomes(box, inPhase('Active'));
      const store = { ...kinds.dataStore, name: String(status?.store) };
      return {
        store,
        uid: metadata.uid,
        file: join(lab.storeDirectory(store.name), 'a.txt'),
      };
    };
    return {
      ...probes,
      box,
      storeOfBox,
      async createBox(spec = {}) {
        await lab.apply({
          ...kinds.dataBox,
          metadata: { namespace, name: box.name },
          spec,
        });
        return storeOfBox();
      },
      async removeBox() {
        await lab.delete(box);
        await probes.goes(box);
      },
    };
  }

  it.concurrent(
    'stops updating a PlatformApp that is deleting, which is Deleted after its boxes',
    async () => {
      const { namespace, ref, box, storeOfBox, becomes } = await boxesIn(
        'platform',
      );
      const app = ref('platformApp', 'shop');
      const noSync = { spec: { syncPolicy: { automated: null } } };
      lab.git.write('shop', {
        ...kinds.configMap,
        metadata: { name: 'settings' },
      });
      await lab.apply({
        ...kinds.platformApp,
        metadata: { namespace, name: 'shop' },
        spec: { namespace: 'shop', dataBoxes: ['models'] },
      });
      await becomes(
        { ...kinds.configMap, namespace: 'shop', name: 'settings' },
        {},
      );
      const { store, file, uid } = await storeOfBox();
      writeFileSync(file, 'kept');
      await lab.patch(appRef('shop'), noSync);
      await becomes(appRef('shop'), {
        spec: { syncPolicy: { automated: { selfHeal: true } } },
      });

      await lab.patch(app, { spec: { deleting: true } });
      await becomes(app, inPhase('Deleting'));
      await lab.patch(appRef('shop'), noSync);
      await lab.patch(box, { spec: { retain: true, deleting: true } });
      await becomes(app, inPhase('Deleted'));

      expect(await lab.get(box)).toBeUndefined();
      expect((await lab.get(appRef('shop')))?.spec?.syncPolicy).toEqual({});
      expect(await lab.get(store)).toMatchObject({
        spec: { origin: { namespace, name: 'models' }, boxUid: uid },
        status: { phase: 'Unbound', sizeBytes: 4 },
      });
      expect(readFileSync(file, 'utf8')).toBe('kept');
    },
  );

  it.concurrent(
    'destroys the data of a box that is not retained, and removes what it created',
    async () => {
      const { box, createBox, configMaps, becomes } = await boxesIn(
        'unretained',
      );
      const { store, file } = await createBox();
      writeFileSync(file, 'lost');
      expect(await configMaps()).toEqual(['models-address']);
      await lab.patch(box, { spec: { deleting: true } });
      await becomes(box, inPhase('Deleted'));
      expect(existsSync(file)).toBe(false);
      expect(await lab.get(store)).toBeUndefined();
      expect(await configMaps()).toEqual([]);
    },
  );

  it.concurrent(
    'binds retained data only by reservation, and purges it only while unbound',
    async () => {
      const { namespace, createBox, removeBox, goes } = await boxesIn(
        'retained',
      );
      const { store, file } = await createBox({ retain: true });
      writeFileSync(file, 'kept');
      await lab.patch(store, { spec: { purge: true } });
      await removeBox();

      await lab.patch(store, {
        spec: { reservedFor: { namespace: 'elsewhere', name: 'models' } },
      });
      expect((await createBox()).store).not.toEqual(store);
      await removeBox();

      await lab.patch(store, {
        spec: { reservedFor: { namespace, name: 'models' } },
      });
      const { uid } = await createBox({ retain: true });
      expect(await lab.get(store)).toMatchObject({
        spec: { boxUid: uid },
        ...inPhase('Bound'),
      });
      expect(readFileSync(file, 'utf8')).toBe('kept');
      await removeBox();

      await lab.patch(store, { spec: { purge: true } });
      await goes(store);
      expect(existsSync(lab.storeDirectory(store.name))).toBe(false);
    },
  );
});
