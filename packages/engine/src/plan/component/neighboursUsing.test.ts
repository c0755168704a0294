import {
  annotated,
  application,
  appliedBy,
  builder,
  changed,
  claim,
  configMap,
  cronJob,
  csiDriver,
  deployment,
  helmRelease,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  ofEntity,
  pod,
  secret,
  service,
  storageClass,
  trackedBy,
  volume,
} from '../../__testUtils__/objects';
import {
  deadEndRelease,
  helmRecord,
  planOf,
  synced,
} from '../../__testUtils__/plans';
import { withPodSpec } from '../../__testUtils__/workloads';
import { slimForScan, slimObject } from '../../cluster/snapshot/slimObject';

const inNoNamespace = { metadata: { namespace: undefined } };
const elsewhere = inNamespace('other');
const make =
  (apiVersion, kind, ...always) =>
  (name, ...changes) =>
    builder(apiVersion, kind)(name, ...always, ...changes);
const rbac = 'rbac.authorization.k8s.io/v1';
const gatewayApi = 'gateway.networking.k8s.io/v1';
const account = make('v1', 'ServiceAccount');
const role = make(rbac, 'Role');
const clusterRole = make(rbac, 'ClusterRole', inNoNamespace);
const binding = make(rbac, 'RoleBinding');
const pendingClaim = make('v1', 'PersistentVolumeClaim');
const ingress = make('networking.k8s.io/v1', 'Ingress');
const gateway = make(gatewayApi, 'Gateway');
const route = make(gatewayApi, 'HTTPRoute');
const priorityClass = make(
  'scheduling.k8s.io/v1',
  'PriorityClass',
  inNoNamespace,
);
const widget = (spec, ...changes) =>
  make('example.test/v1', 'Widget')('next', { spec }, ...changes);
const running = (spec, ...changes) =>
  deployment('next', withPodSpec(spec), ...changes);
const mounting = source => running({ volumes: [{ name: 'v', ...source }] });
const name = 'shared';

function decommission(member, neighbours, options = {}) {
  const members = [deployment('web'), member].map(one =>
    trackedBy('shop', one),
  );
  const root = application('shop', synced(...members));
  const result = planOf(
    'decommission',
    root,
    [root, members, neighbours],
    options,
  );
  const { kind } = member;
  return {
    ...result,
    goes: result.plan.removes.some(
      ref => ref.kind === kind && ref.name === member.metadata.name,
    ),
    why: result.plan.component?.spares.find(({ ref }) => ref.kind === kind)
      ?.why,
  };
}

describe('a decommission', () => {
  it.each([
    ['a pull secret', secret(name), running({ imagePullSecrets: [{ name }] })],
    [
      'an account’s pull secret',
      secret(name),
      account('next', { imagePullSecrets: [{ name }] }),
    ],
    [
      'a projected Secret',
      secret(name),
      mounting({ projected: { sources: [{ secret: { name } }] } }),
    ],
    [
      'a projected ConfigMap',
      configMap(name),
      mounting({ projected: { sources: [{ configMap: { name } }] } }),
    ],
    [
      'a CSI volume’s Secret',
      secret(name),
      mounting({ csi: { driver: 'd', nodePublishSecretRef: { name } } }),
    ],
    [
      'a file share’s Secret',
      secret(name),
      mounting({ azureFile: { secretName: name } }),
    ],
    [
      'an init container’s environment',
      configMap(name),
      running({ initContainers: [{ envFrom: [{ configMapRef: { name } }] }] }),
    ],
    [
      'an ephemeral container’s environment',
      secret(name),
      pod('next', {
        spec: {
          ephemeralContainers: [
            {
              env: [
                { name: 'A', valueFrom: { secretKeyRef: { name, key: 'a' } } },
              ],
            },
          ],
        },
      }),
    ],
    [
      'the account of a workload at zero',
      account(name),
      running({ serviceAccountName: name }, { spec: { replicas: 0 } }),
    ],
    [
      'a CronJob’s pull secret',
      secret(name),
      cronJob('next', {
        spec: { jobTemplate: withPodSpec({ imagePullSecrets: [{ name }] }) },
      }),
    ],
    [
      'a release’s values',
      configMap(name),
      helmRelease('next', {
        spec: { valuesFrom: [{ kind: 'ConfigMap', name }] },
      }),
    ],
    [
      'a release’s account',
      account(name),
      helmRelease('next', { spec: { serviceAccountName: name } }),
    ],
    [
      'the account that Flux looks for before it prunes in another cluster',
      account(name),
      kustomization('next', inNamespace('shop'), {
        spec: {
          serviceAccountName: name,
          kubeConfig: { secretRef: { name: 'far' } },
        },
      }),
    ],
    [
      'the account of another component’s hook',
      account(name),
      job(
        'next',
        ofEntity('billing'),
        annotated({ 'helm.sh/hook': 'pre-upgrade' }),
        withPodSpec({ serviceAccountName: name }),
      ),
    ],
    [
      'a release’s kubeconfig',
      secret(name),
      helmRelease('next', { spec: { kubeConfig: { secretRef: { name } } } }),
    ],
    [
      'a release’s chart',
      make('source.toolkit.fluxcd.io/v1', 'OCIRepository')(name),
      helmRelease('next', elsewhere, {
        spec: { chartRef: { kind: 'OCIRepository', namespace: 'shop', name } },
      }),
    ],
    [
      'substitutions',
      secret(name),
      kustomization('next', inNamespace('shop'), {
        spec: { postBuild: { substituteFrom: [{ kind: 'Secret', name }] } },
      }),
    ],
    [
      'a source’s credentials',
      secret(name),
      make('source.toolkit.fluxcd.io/v1', 'GitRepository')('next', {
        spec: { secretRef: { name } },
      }),
    ],
    [
      'an Ingress’s certificate',
      secret(name),
      ingress('next', { spec: { tls: [{ secretName: name }] } }),
    ],
    [
      'an Ingress’s backend',
      service(name),
      ingress('next', {
        spec: {
          rules: [{ http: { paths: [{ backend: { service: { name } } }] } }],
        },
      }),
    ],
    [
      'a Secret in an annotation',
      secret(name),
      ingress(
        'next',
        elsewhere,
        annotated({
          'nginx.ingress.kubernetes.io/auth-tls-secret': `shop/${name}`,
        }),
      ),
    ],
    [
      'a route’s backend',
      service(name),
      route('next', elsewhere, {
        spec: { rules: [{ backendRefs: [{ namespace: 'shop', name }] }] },
      }),
    ],
    [
      'a route’s gateway',
      gateway(name),
      route('next', { spec: { parentRefs: [{ name }] } }),
    ],
    [
      'a gateway’s certificate',
      secret(name),
      gateway('next', {
        spec: { listeners: [{ tls: { certificateRefs: [{ name }] } }] },
      }),
    ],
    [
      'a bound role',
      role(name),
      binding('next', { roleRef: { kind: 'Role', name } }),
    ],
    [
      'a bound cluster role',
      clusterRole(name),
      binding('next', elsewhere, { roleRef: { kind: 'ClusterRole', name } }),
    ],
    [
      'a bound account',
      account(name),
      binding('next', elsewhere, {
        subjects: [{ kind: 'ServiceAccount', namespace: 'shop', name }],
      }),
    ],
    [
      'a webhook’s Service',
      service(name),
      make(
        'admissionregistration.k8s.io/v1',
        'ValidatingWebhookConfiguration',
        inNoNamespace,
      )('next', {
        webhooks: [{ clientConfig: { service: { namespace: 'shop', name } } }],
      }),
    ],
    [
      'an API’s Service',
      service(name),
      make(
        'apiregistration.k8s.io/v1',
        'APIService',
        inNoNamespace,
      )('next', { spec: { service: { namespace: 'shop', name } } }),
    ],
    [
      'a storage class’s Secret',
      secret(name),
      storageClass('next', {
        parameters: {
          'csi.storage.k8s.io/provisioner-secret-name': name,
          'csi.storage.k8s.io/provisioner-secret-namespace': '${pvc.namespace}',
        },
      }),
    ],
    [
      'a volume’s Secret',
      secret(name),
      volume('next', {
        spec: { csi: { nodeStageSecretRef: { namespace: 'shop', name } } },
      }),
    ],
    [
      'the class of a claim that has no volume yet',
      storageClass(name),
      claim('next', elsewhere, {
        spec: { storageClassName: name, volumeName: undefined },
      }),
    ],
    [
      'a priority class',
      priorityClass(name),
      running({ priorityClassName: name }, elsewhere),
    ],
    [
      'a runtime class',
      make('node.k8s.io/v1', 'RuntimeClass', inNoNamespace)(name),
      running({ runtimeClassName: name }),
    ],
    [
      'a claim that is being cloned',
      pendingClaim(name),
      claim('next', {
        spec: {
          volumeName: undefined,
          dataSource: { kind: 'PersistentVolumeClaim', name },
        },
      }),
    ],
    [
      'a custom kind’s Secret',
      secret(name),
      widget({ backup: { credentialsSecret: name } }),
    ],
    [
      'a custom kind’s key of a Secret',
      secret(name),
      widget({ password: { name, key: 'password' } }),
    ],
    [
      'a custom kind’s ConfigMap',
      configMap(name),
      widget({ configMaps: [name] }),
    ],
    [
      'a custom kind’s pod template',
      secret(name),
      widget({ template: { spec: { imagePullSecrets: [{ name }] } } }),
    ],
  ])('spares %s', (_, member, neighbour) => {
    const { blocked, goes, why, removes } = decommission(member, neighbour);

    expect({ blocked, goes }).toEqual({ blocked: [], goes: false });
    expect(why).toMatch(/still used by .*`next`/);
    expect(removes).toContain('Deployment/shop/web');
    expect(decommission(member, []).goes).toBe(true);
  });

  it.each([
    [
      'the same name in another namespace',
      secret(name),
      running({ imagePullSecrets: [{ name }] }, elsewhere),
    ],
    [
      'the same name of another kind',
      configMap(name),
      running({ imagePullSecrets: [{ name }] }),
    ],
    [
      'a class that says another namespace',
      secret(name),
      storageClass('next', {
        parameters: { secretName: name, secretNamespace: 'other' },
      }),
    ],
    [
      'a label',
      secret(name),
      service('next', { spec: { selector: { secret: name } } }),
    ],
    ['a tag', service(name), widget({ service: name })],
    [
      'a Job that has finished and has no pods',
      secret(name),
      job('next', jobComplete, withPodSpec({ imagePullSecrets: [{ name }] })),
    ],
    [
      'a hook that was left behind',
      role(name),
      binding('next', annotated({ 'helm.sh/hook': 'pre-install' }), {
        roleRef: { kind: 'Role', name },
      }),
    ],
    [
      'a default account that nobody else runs as',
      secret(name),
      account('default', { imagePullSecrets: [{ name }] }),
    ],
    [
      'an autoscaler’s target',
      service(name),
      widget({ targetRef: { kind: 'Service', name } }),
    ],
    [
      'a pointer at a workload',
      deployment(name),
      widget({ objectRef: { kind: 'Deployment', name } }),
    ],
    [
      'an account of another cluster',
      account(name),
      helmRelease('next', {
        spec: {
          serviceAccountName: name,
          kubeConfig: { secretRef: { name: 'far' } },
        },
      }),
    ],
    [
      'a clone that is done',
      pendingClaim(name),
      claim('next', {
        spec: {
          volumeName: 'pv',
          dataSource: { kind: 'PersistentVolumeClaim', name },
        },
      }),
    ],
  ])('is not held up by %s', (_, member, neighbour) => {
    expect(decommission(member, neighbour)).toMatchObject({
      blocked: [],
      goes: true,
    });
  });

  it('spares the pull secret of the default account while a neighbour runs as that', () => {
    const neighbours = [
      account('default', { imagePullSecrets: [{ name }] }),
      pod('next', { spec: { serviceAccountName: 'default' } }),
    ];

    expect(decommission(secret(name), neighbours).goes).toBe(false);
    expect(
      decommission(secret(name), [neighbours[0], deployment('next')]).goes,
    ).toBe(false);
  });

  it.each([
    ['a workload runs as', running({ serviceAccountName: name }), []],
    [
      'Flux acts as',
      helmRelease('next', { spec: { serviceAccountName: name } }),
      [],
    ],
    [
      'another binding only names',
      binding('next', { subjects: [{ kind: 'ServiceAccount', name }] }),
      ['Role/shop/reader', 'RoleBinding/shop/reader'],
    ],
  ])('judges the rights of an account that %s', (_, neighbour, going) => {
    const members = [
      account(name),
      role('reader'),
      binding('reader', {
        subjects: [{ kind: 'ServiceAccount', name }],
        roleRef: { kind: 'Role', name: 'reader' },
      }),
    ].map(one => trackedBy('shop', one));
    const root = application('shop', synced(...members));

    expect(
      planOf('decommission', root, [root, members, neighbour]),
    ).toMatchObject({ blocked: [], removes: going });
  });

  it('does not remove what serves the whole cluster without having read its users', () => {
    expect(
      decommission(priorityClass(name), [], { unread: [] }).blocked,
    ).toEqual([]);
    expect(
      decommission(priorityClass(name), [], { unread: ['CronJob'] }).plan
        .blockers,
    ).toContainEqual(
      expect.objectContaining({
        message: expect.stringContaining('needs the CronJob objects.'),
      }),
    );
  });

  it('says so where it could not read who calls a Service', () => {
    const { warned, needs } = decommission(service(name), [], {
      unread: ['APIService'],
    });

    expect(warned).toContain('not-read');
    expect(needs).toContainEqual({
      kind: { group: 'apiregistration.k8s.io', kind: 'APIService' },
    });
  });
});

describe('the decommission of a release', () => {
  const release = deadEndRelease('shop', ofEntity('shop'));
  const planWith = (member, neighbour) => {
    const installed = changed(member, appliedBy(release));
    return planOf('decommission', release, [
      release,
      installed,
      helmRecord(release, [installed]),
      neighbour,
    ]);
  };

  it('is blocked by a neighbour that needs what Helm would remove', () => {
    expect(
      planWith(secret(name), running({ imagePullSecrets: [{ name }] })).blocked,
    ).toEqual(['outside-inventory']);
  });

  it('is not blocked by a binding that only gives its account rights', () => {
    expect(
      planWith(
        account(name),
        binding('next', { subjects: [{ kind: 'ServiceAccount', name }] }),
      ).blocked,
    ).toEqual([]);
  });

  it('warns of a release that depends on it', () => {
    expect(
      planWith(
        secret(name),
        helmRelease('next', { spec: { dependsOn: [{ name: 'shop' }] } }),
      ).warned,
    ).toContain('dependants');
  });
});

describe('a storage driver', () => {
  const provisionedBy = plugin =>
    annotated({ 'pv.kubernetes.io/provisioned-by': `kubernetes.io/${plugin}` });
  const inTree = (...changes) =>
    make('v1', 'PersistentVolume', inNoNamespace)('old', ...changes);

  it.each([
    ['ebs.csi.aws.com', 'aws-ebs', 'awsElasticBlockStore'],
    ['pd.csi.storage.gke.io', 'gce-pd', 'gcePersistentDisk'],
    ['disk.csi.azure.com', 'azure-disk', 'azureDisk'],
    ['file.csi.azure.com', 'azure-file', 'azureFile'],
    ['cinder.csi.openstack.org', 'cinder', 'cinder'],
    ['csi.vsphere.vmware.com', 'vsphere-volume', 'vsphereVolume'],
    ['pxd.portworx.com', 'portworx-volume', 'portworxVolume'],
    ['rbd.csi.ceph.com', 'rbd', 'rbd'],
  ])('%s stays for the volumes of %s', (driver, plugin, source) => {
    for (const user of [
      inTree(provisionedBy(plugin)),
      inTree({ spec: { [source]: {} } }),
      inTree(annotated({ 'pv.kubernetes.io/migrated-to': driver })),
      mounting({ [source]: {} }),
      mounting({ csi: { driver } }),
    ]) {
      expect(decommission(csiDriver(driver), user).blocked).toEqual(['in-use']);
      expect(
        decommission(csiDriver('other.example.test'), user).blocked,
      ).toEqual([]);
    }
  });
});

describe('references', () => {
  const raw = widget({ clientSecret: 'hunter2' });

  it('keep no text that may be a password', () => {
    expect(slimObject(raw)?.references).toHaveLength(1);
    expect(JSON.stringify(slimObject(raw))).not.toContain('hunter2');
  });

  it('are left out of a scan', () => {
    expect(slimForScan(raw)).not.toHaveProperty('references');
  });
});
