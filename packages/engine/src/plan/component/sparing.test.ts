import {
  conventions,
  dataBox,
  dataStore,
} from '../../__testUtils__/cooperativeKinds';
import {
  annotated,
  application,
  appliedBy,
  changed,
  condition,
  deployment,
  inNamespace,
  labelled,
  namespace,
  ofEntity,
  secret,
  trackedBy,
  volume,
  withConditions,
} from '../../__testUtils__/objects';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  planOf,
  synced,
  teamA,
} from '../../__testUtils__/plans';

const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const decommission = (objects, options = {}) =>
  planOf('decommission', undefined, objects, { entity, ...options });
const stays = annotated({ 'argocd.argoproj.io/sync-options': 'Delete=false' });
const root = (...members) =>
  application(
    'shop',
    ours,
    { metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] } },
    synced(members),
  );

describe('what a decommission leaves', () => {
  it('includes a data record that carries the label', () => {
    expect(
      decommission([dataBox('files', ours), dataStore('store-files', ours)], {
        conventions,
      }),
    ).toMatchObject({ blocked: [], removes: ['DataBox/shop/files'] });
  });

  it('includes what Helm is told to keep', () => {
    const release = deadEndRelease('shop', ours);
    const key = secret(
      'key',
      ours,
      appliedBy(release),
      annotated({ 'helm.sh/resource-policy': 'keep' }),
    );
    expect(
      decommission([release, key, helmRecord(release, [key])]),
    ).toMatchObject({
      blocked: [],
      removes: expect.not.arrayContaining(['Secret/shop/key']),
    });
  });

  it('includes what a spared workload uses, and then the namespace', () => {
    const mountsSecret = {
      spec: {
        template: {
          spec: { volumes: [{ name: 'pw', secret: { secretName: 'pw' } }] },
        },
      },
    };
    const members = [deployment('db', stays, mountsSecret), secret('pw')].map(
      object => trackedBy('shop', object),
    );
    const objects = [root(...members), members, namespace('shop')];
    const { plan, removes } = decommission(objects);
    expect(removes).toEqual([]);
    expect(
      planOf('finalize', undefined, objects, { entity, decommissioned: plan }),
    ).toMatchObject({ blocked: [], removes: ['Application/argocd/shop'] });
  });

  it('does not include what Argo CD tracks by its own label', () => {
    const web = deployment(
      'web',
      labelled({ 'argocd.argoproj.io/instance': 'shop' }),
    );
    expect(decommission([root(web), web]).removes).toEqual([
      'Deployment/shop/web',
    ]);
  });
});

describe('a shared parent', () => {
  const web = trackedBy('shop', deployment('web', ours));
  const waitsForGit = (...objects) =>
    decommission([web, objects], { unread: [] }).steps.some(step =>
      step.startsWith('out-of-git'),
    );

  it('that cannot render Git is still waited for', () => {
    const pruning = application('shop', {
      status: {
        resources: [
          { ...synced(web).status.resources[0], requiresPruning: true },
        ],
      },
    });
    expect([
      waitsForGit(pruning),
      waitsForGit(
        changed(pruning, withConditions(condition('ComparisonError', ''))),
      ),
    ]).toEqual([false, true]);
  });

  it("is not another team's Application of the same name", () => {
    expect(
      waitsForGit(
        root(web),
        application('shop', inNamespace('elsewhere'), synced(web)),
      ),
    ).toBe(false);
  });
});

describe('retained data', () => {
  it('does not pass to a new release under the old name', () => {
    const release = deadEndRelease('db', consentTo('team-b'));
    const marks = annotated({
      'reconciliation-health/retained-from': 'shop/data',
      'reconciliation-health/retained-for': 'group:default/team-a',
    });
    const disk = volume('pv-data', marks, appliedBy(release), {
      spec: { persistentVolumeReclaimPolicy: 'Retain' },
      status: { phase: 'Released' },
    });
    const refusalOf = asker =>
      planOf('purge-data', disk, [disk, release], { asker }).refusal?.code;
    expect([
      refusalOf(teamA),
      refusalOf({ ownershipRefs: ['group:default/team-b'], isAdmin: false }),
    ]).toEqual([undefined, 'no-consent']);
  });
});
