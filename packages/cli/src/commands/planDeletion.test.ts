import { list } from '../__testUtils__/manifests';
import { run } from '../__testUtils__/run';

const object = (apiVersion, kind, metadata, rest = {}) => ({
  apiVersion,
  kind,
  metadata: { uid: `${kind}-${metadata.name}`, ...metadata },
  ...rest,
});
const namespace = name => object('v1', 'Namespace', { name });
const plan = (args, items) =>
  run(['plan', ...args.split(' ')], JSON.stringify(list(...items)));

describe('a component', () => {
  const member = (name, more = {}) => ({
    name,
    namespace: 'shop',
    labels: {
      'kustomize.toolkit.fluxcd.io/name': 'shop',
      'kustomize.toolkit.fluxcd.io/namespace': 'shop',
    },
    ...more,
  });
  const template = {
    spec: { containers: [{ name: 'main', image: 'teardown:1' }] },
  };
  const items = [
    namespace('shop'),
    object(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      { name: 'shop', namespace: 'shop', finalizers: ['finalizers.fluxcd.io'] },
      {
        spec: { prune: true },
        status: {
          inventory: {
            entries: [
              'shop_teardown_batch_CronJob',
              'shop_shared__ConfigMap',
            ].map(id => ({ id, v: 'v1' })),
          },
        },
      },
    ),
    object(
      'batch/v1',
      'CronJob',
      member('teardown', {
        annotations: { 'reconciliation-health/teardown': 'true' },
      }),
      {
        spec: {
          suspend: true,
          schedule: '0 0 1 1 *',
          jobTemplate: { spec: { template } },
        },
      },
    ),
    object(
      'v1',
      'ConfigMap',
      member('shared', {
        annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' },
      }),
    ),
  ];
  const target = '--target Kustomization/shop/shop';

  it('is decommissioned in phases, and shows what stays', async () => {
    const { exitCode, stdout } = await plan(`decommission ${target}`, items);
    expect(stdout).toMatch(
      /Phase: pause\n[^]*Phase: teardown\n[^]*Phase: remove\n[^]*Phase: verify\n/,
    );
    expect(stdout).toContain('WOULD STAY\n  ConfigMap/shop/shared\n');
    expect(exitCode).toBe(0);
  });

  it('can do without its teardown', async () => {
    const { stdout } = await plan(
      `decommission ${target} --skip-teardown`,
      items,
    );
    expect(stdout).toContain('Phase: remove');
    expect(stdout).not.toContain('Phase: teardown');
  });

  it('is switched off first with --trial-days', async () => {
    const web = object(
      'apps/v1',
      'Deployment',
      { name: 'web', namespace: 'shop' },
      { spec: { replicas: 2, template } },
    );
    const { stdout } = await plan(
      'decommission --target Deployment/shop/web --trial-days 7',
      [namespace('shop'), web],
    );
    expect(stdout).toMatch(
      /Phase: trial\n[^]*to zero[^]*for 7 days[^]*Phase: remove\n/,
    );
  });

  it('is left alone with --namespaces that it is not in', async () => {
    const { exitCode, stdout } = await plan(
      `decommission ${target} --namespaces other`,
      items,
    );
    expect(stdout).toContain('BLOCKERS');
    expect(stdout).not.toContain('Phase: remove');
    expect(exitCode).toBe(1);
  });

  it('cannot be finalized while it is there', async () => {
    const { exitCode, stdout } = await plan(`finalize ${target}`, items);
    expect(stdout).toContain('BLOCKERS\n  not-deleted\n');
    expect(exitCode).toBe(1);
  });
});

describe('a retained volume', () => {
  const items = [
    namespace('shop'),
    namespace('archive'),
    object(
      'storage.k8s.io/v1',
      'StorageClass',
      { name: 'disks' },
      { provisioner: 'disks.example.com' },
    ),
    object(
      'v1',
      'PersistentVolume',
      {
        name: 'disk',
        annotations: {
          'pv.kubernetes.io/provisioned-by': 'disks.example.com',
          'reconciliation-health/retained-from': 'shop/orders',
        },
      },
      {
        spec: {
          persistentVolumeReclaimPolicy: 'Retain',
          claimRef: { namespace: 'shop', name: 'orders', uid: 'gone' },
        },
        status: { phase: 'Released' },
      },
    ),
  ];
  const target = '--target PersistentVolume/disk';

  it.each([
    ['', 'shop/orders'],
    [' --to archive', 'archive/orders'],
    [' --to archive/old', 'archive/old'],
  ])('is reserved with "%s" for %s', async (option, holder) => {
    const { exitCode, stdout } = await plan(
      `reattach-data ${target}${option}`,
      items,
    );
    expect(stdout).toContain(`for \`${holder}\``);
    expect(exitCode).toBe(0);
  });

  it('is destroyed by purge-data', async () => {
    const { exitCode, stdout } = await plan(`purge-data ${target}`, items);
    expect(stdout).toContain('VOLUMES\n  destroyed: PersistentVolume/disk\n');
    expect(exitCode).toBe(0);
  });
});
