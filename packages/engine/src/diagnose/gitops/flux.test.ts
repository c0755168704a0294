import {
  alarmsOf,
  onlyAlarmOf,
  snapshotOf,
} from '../../__testUtils__/diagnose';
import {
  gitRepository,
  helmChart,
  helmRepository,
  notReady,
  unavailable,
  waitingFor,
} from '../../__testUtils__/gitOpsObjects';
import {
  appliedBy,
  crashing,
  deployment,
  helmRelease,
  kustomization,
  ownedBy,
  pod,
} from '../../__testUtils__/objects';

describe('Kustomizations', () => {
  it.each([
    [
      'BuildFailed',
      'testing value /spec/envs/3/name failed: test failed',
      'patch-test-failed',
      'list index',
    ],
    [
      'BuildFailed',
      'test operation does not apply: is missing path: /spec/a/b: missing value',
      'patch-test-failed',
      'nothing at `/spec/a/b`',
    ],
    ['BuildFailed', 'accumulating resources: a.yaml', 'build-failed', 'a.yaml'],
    [
      'ArtifactFailed',
      'kustomization path not found: stat /tmp/x',
      'path-not-found',
      '`./apps`',
    ],
    [
      'ReconciliationFailed',
      'dry-run failed: no matches for kind "Box" in version "example.test/v1"',
      'kind-missing',
      '`Box`',
    ],
    [
      'ReconciliationFailed',
      'spec.selector: field is immutable',
      'apply-failed',
      'new name',
    ],
    ['PruneFailed', 'delete failed: forbidden', 'prune-failed', 'forbidden'],
    [
      'HealthCheckFailed',
      "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
      'unhealthy',
      '`Deployment/shop/web`',
    ],
  ])('explains %s: %s', (reason, message, code, words) => {
    const failing = kustomization(
      'apps',
      { spec: { path: './apps' } },
      notReady(reason, message),
    );
    const finding = onlyAlarmOf([failing]);
    expect(finding.code).toBe(`kustomization.${code}`);
    expect(finding.text).toContain(words);
  });

  it.each([
    '- op: test\n  path: /spec/envs/3/name\n  value: hunter2\n- op: remove\n  path: /spec/x',
    '  - value:\n      path: /hunter2\n    path: "/spec/envs/3/name"\n    op: test',
    '- {op: test, value: {a: 1, path: /hunter2}, path: /spec/envs/3/name}',
    '[{"op":"test","path":"/spec/envs/3/name","value":"hunter2"}]',
  ])('names the target of the patch %j, and keeps no value', patch => {
    const patches = [
      {
        patch: '- op: remove\n  path: /spec/envs/3/name',
        target: { kind: 'Job' },
      },
      { patch, target: { kind: 'HelmRelease', name: 'engine' } },
    ];
    const raws = [
      kustomization(
        'apps',
        { spec: { patches } },
        notReady(
          'BuildFailed',
          'testing value /spec/envs/3/name failed: test failed',
        ),
      ),
    ];
    expect(onlyAlarmOf(raws).summary).toContain(
      'is in `spec.patches[1]` for HelmRelease `engine`.',
    );
    expect(JSON.stringify(snapshotOf(raws))).not.toContain('hunter2');
  });

  it('makes one finding of five layers behind a missing CRD', () => {
    const layers = [1, 2, 3, 4, 5].map(n =>
      kustomization(`layer-${n}`, waitingFor(`layer-${n - 1}`)),
    );
    const root = kustomization(
      'layer-0',
      notReady(
        'ReconciliationFailed',
        'dry-run failed: no matches for kind "Box"',
      ),
    );
    expect(onlyAlarmOf([layers, root])).toMatchObject({
      code: 'kustomization.kind-missing',
      affectedCount: 6,
    });
  });

  it('follows a health check through a release down to the pod', () => {
    const apps = kustomization(
      'apps',
      notReady(
        'HealthCheckFailed',
        "timeout waiting for: [HelmRelease/shop/web status: 'Failed']",
      ),
    );
    const release = helmRelease(
      'web',
      appliedBy(apps),
      notReady('InstallFailed', 'context deadline exceeded'),
    );
    const web = deployment('web', appliedBy(release), unavailable);
    const { chain } = onlyAlarmOf([
      apps,
      release,
      web,
      pod('web-1', ownedBy(web), crashing()),
    ]);
    expect(chain).toEqual([
      'Kustomization/shop/apps',
      'HelmRelease/shop/web',
      'Deployment/shop/web',
      'Pod/shop/web-1',
    ]);
  });
});

describe('sources', () => {
  const sourceRef = { kind: 'HelmRepository', name: 'charts' };
  const waiting = [
    helmChart(
      'shop-web',
      { spec: { sourceRef } },
      notReady('SourceUnavailable'),
    ),
    helmRelease(
      'web',
      { spec: { chart: { spec: { sourceRef } } } },
      notReady('SourceNotReady'),
    ),
  ];

  it('folds a release and its chart into the repository', () => {
    const finding = onlyAlarmOf([
      waiting,
      helmRepository('charts', notReady('Failed', '401 Unauthorized')),
    ]);
    expect(finding.chain).toEqual([
      'HelmRelease/shop/web',
      'HelmChart/shop/shop-web',
      'HelmRepository/shop/charts',
    ]);
    expect(finding.advice).toContain('credentials');
  });

  it('reports a missing repository once', () => {
    expect(onlyAlarmOf(waiting).summary).toContain(
      '`shop/charts` does not exist',
    );
  });

  it('reports the missing source of two Kustomizations once', () => {
    const both = ['a', 'b'].map(name =>
      kustomization(
        name,
        { spec: { sourceRef: { kind: 'GitRepository', name: 'fleet' } } },
        notReady('ArtifactFailed'),
      ),
    );
    expect(onlyAlarmOf(both).code).toBe('kustomization.source-not-ready');
  });

  it('is quiet about an OCI repository, a blip and a suspended source', () => {
    expect(
      alarmsOf([
        helmRepository('oci', { spec: { type: 'oci' } }),
        gitRepository('blip', notReady('GitOperationFailed', '', 1)),
        gitRepository(
          'off',
          { spec: { suspend: true } },
          notReady('GitOperationFailed'),
        ),
      ]),
    ).toEqual([]);
  });
});
