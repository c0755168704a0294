import { helmChart } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  appliedBy,
  changed,
  configMap,
  deployment,
  inNamespace,
  job,
  jobComplete,
  ofEntity,
} from '../../__testUtils__/objects';
import { deadEndRelease, helmRecord, planOf } from '../../__testUtils__/plans';

const release = deadEndRelease('web');
const own = appliedBy(release);
const web = deployment('web', own);
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};

describe("an object that carries a copy of a release's labels", () => {
  it.each([
    ['in another namespace', configMap('copy', own, inNamespace('billing'))],
    ['beside the release', configMap('copy', own)],
    [
      "with the entity's label too",
      configMap('copy', own, ofEntity('shop'), inNamespace('billing')),
    ],
  ])(
    'stays, %s, and does not keep the component from being deleted',
    (_, copy) => {
      const labelled = changed(release, ofEntity('shop'));
      const first = planOf(
        'decommission',
        undefined,
        [labelled, web, copy, helmRecord(release, [web])],
        { entity },
      );
      expect(first.blocked).toEqual([]);
      expect(first.removes).toContain('Deployment/shop/web');
      expect(first.plan.component.spares).toMatchObject([
        { ref: { name: 'copy' } },
      ]);
      expect(first.removes.join()).not.toContain('copy');
      expect(
        planOf('decommission', undefined, [copy], {
          entity,
          decommissioned: first.plan,
        }).removes,
      ).toEqual([]);
    },
  );

  it('is told from a hook whose record has been dropped, which goes', () => {
    const hook = job(
      'migrate-1',
      own,
      jobComplete,
      annotated({ 'helm.sh/hook': 'pre-upgrade' }),
    );
    expect(
      planOf('decommission', release, [
        release,
        web,
        hook,
        helmRecord(release, [web]),
      ]).steps,
    ).toContain('delete Job/shop/migrate-1');
  });

  it('is told from one that only an older revision lists, which goes', () => {
    const old = configMap('old', own);
    const records = [
      helmRecord(release, [web, old], { version: 1 }),
      helmRecord(release, [web]),
    ];
    expect(
      planOf('decommission', release, [release, web, old, records]).steps,
    ).toContain('delete ConfigMap/shop/old');
  });
});

describe('a release without a record', () => {
  const withStatus = status =>
    changed(
      release,
      { status: { history: undefined, storageNamespace: undefined } },
      { status },
    );

  it.each([
    ['was never installed', withStatus({}), []],
    [
      'was never installed, and is suspended',
      changed(withStatus({}), { spec: { suspend: true } }),
      [],
    ],
    [
      'was uninstalled by a remediation',
      withStatus({ history: [{ version: 1, status: 'uninstalling' }] }),
      [],
    ],
    [
      'failed after it was deployed',
      withStatus({
        history: [
          { version: 2, status: 'failed' },
          { version: 1, status: 'deployed' },
        ],
      }),
      ['uninstall-skipped'],
    ],
    [
      'says that it is deployed',
      withStatus({ history: [{ version: 1, status: 'deployed' }] }),
      ['uninstall-skipped'],
    ],
  ])('that %s is blocked only if something may be left', (_, root, blocked) => {
    expect(planOf('decommission', root, [root]).blocked).toEqual(blocked);
  });

  it('is blocked while a workload with its labels would go on running', () => {
    const root = withStatus({});
    expect(planOf('decommission', root, [root, web]).blocked).toEqual([
      'uninstall-skipped',
    ]);
  });

  it('takes the HelmChart that Flux made for it along', () => {
    const root = changed(withStatus({}), {
      spec: {
        chart: {
          spec: { sourceRef: { kind: 'HelmRepository', name: 'charts' } },
        },
      },
    });
    expect(
      planOf('decommission', root, [root, helmChart('shop-web', own)]),
    ).toMatchObject({
      blocked: [],
      removes: ['HelmChart/shop/shop-web', 'HelmRelease/shop/web'],
    });
  });
});
