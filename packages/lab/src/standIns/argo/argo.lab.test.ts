import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitUrl, kinds, type Lab, startLab } from '../..';
import { labProbes } from '../../__testUtils__/labProbes';
import { localServer, resourcesFinalizer } from './conventions';

jest.setTimeout(240_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'metrics'] });
});

afterAll(() => lab?.stop());

const appRef = (name: string) => ({
  ...kinds.application,
  namespace: 'argocd',
  name,
});
const synced = {
  status: {
    sync: { status: 'Synced' },
    operationState: { phase: 'Succeeded' },
  },
};
const inPhase = (phase: string) => ({ status: { phase } });
const syncOptions = (value: string) => ({
  'argocd.argoproj.io/sync-options': value,
});

/** Syncs the Git path of its name into the namespace of its name. */
function application(name: string, spec = {}) {
  return {
    ...kinds.application,
    metadata: { namespace: 'argocd', name, finalizers: [resourcesFinalizer] },
    spec: {
      project: 'default',
      source: { repoURL: gitUrl, path: name },
      destination: { server: localServer, namespace: name },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
      ...spec,
    },
  };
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
      // The status comes back only when a pass has seen the deletion.
      await lab.patch(app, { status: { health: null } });
      await becomes(app, { status: { health: { status: 'Healthy' } } });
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

  const template = application('{{name}}');
  it.concurrent.each([
    [
      'generated',
      (names: string[]) =>
        lab.apply({
          ...kinds.applicationSet,
          metadata: { namespace: 'argocd', name: 'set' },
          spec: {
            generators: [{ list: { elements: names.map(name => ({ name })) } }],
            template: {
              metadata: { name: template.metadata.name },
              spec: template.spec,
            },
          },
        }),
    ],
    [
      'nested',
      (names: string[]) => {
        lab.git.write(
          'parent',
          names.map(name => application(name)),
        );
        return lab.apply(application('parent'));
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
