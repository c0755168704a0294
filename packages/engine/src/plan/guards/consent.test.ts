import {
  annotated,
  application,
  appliedBy,
  changed,
  csiDriver,
  definition,
  deployment,
  exited,
  helmRelease,
  inNamespace,
  job,
  jobComplete,
  kustomization,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
} from '../../__testUtils__/objects';
import {
  consentTo,
  deadEndRelease,
  helmRecord,
  inventoried,
  planOf,
  synced,
  teamA,
} from '../../__testUtils__/plans';

const ours = consentTo('group:default/team-a');
const theirs = consentTo('group:default/team-b');
const done = job('seed', jobComplete);
const mayPurge = (objects, target = done, asker = teamA) =>
  planOf('purge-job', target, objects, { asker }).refusal === undefined;

describe("the cluster's consent", () => {
  const parent = kustomization('apps', inNamespace('flux-system'), ours);
  const impostor = inNamespace('elsewhere');

  it.each([
    [true, 'the object', [changed(done, ours), namespace('shop', theirs)]],
    [
      true,
      'its namespace, in a list and any letter case',
      [done, namespace('shop', consentTo('team-b, Group:default/Team-A'))],
    ],
    [
      true,
      'a Kustomization that it names and that lists it',
      [changed(done, appliedBy(parent)), changed(parent, inventoried(done))],
    ],
    [
      true,
      'an Application that it names and that lists it',
      [trackedBy('shop', done), application('shop', ours, synced(done))],
    ],
    [false, 'nothing', [done, namespace('shop')]],
    [
      false,
      'a namespace, against a nearer annotation',
      [changed(done, theirs), namespace('shop', ours)],
    ],
    [
      false,
      'a namespace, against an empty nearer annotation',
      [changed(done, consentTo('')), namespace('shop', ours)],
    ],
    [
      false,
      'the Job, but not a pod that goes with it',
      [changed(done, ours), pod('seed-1', ownedBy(done), exited(0), theirs)],
    ],
    [
      false,
      'a Kustomization that only lists it',
      [done, changed(parent, inventoried(done))],
    ],
    [
      false,
      'a Kustomization that it only names',
      [changed(done, appliedBy(parent)), parent],
    ],
    [
      false,
      "an Application of the same name outside Argo CD's namespace",
      [
        trackedBy('shop', done),
        application('shop', impostor, ours, synced(done)),
      ],
    ],
    [
      false,
      'a HelmRelease elsewhere that takes its release name',
      [
        changed(
          done,
          annotated({
            'meta.helm.sh/release-name': 'shop',
            'meta.helm.sh/release-namespace': 'shop',
          }),
        ),
        helmRelease('x', impostor, ours, {
          spec: { releaseName: 'shop', targetNamespace: 'shop' },
        }),
      ],
    ],
    [
      false,
      'an earlier owner of the same name',
      [
        changed(done, ownedBy(helmRelease('old'))),
        helmRelease('old', ours, { metadata: { uid: 'new' } }),
      ],
    ],
  ])('is %s when given by %s', (expected, _, objects) => {
    expect(mayPurge(objects)).toBe(expected);
  });

  it("is not given by a GitOps namespace's own annotation", () => {
    const inside = changed(done, inNamespace('argocd'));
    expect(mayPurge([inside, namespace('argocd', ours)], inside)).toBe(false);
  });

  it('is not given by an Application beside a Deployment that poses as a GitOps controller', () => {
    const labelledJob = changed(done, {
      metadata: { labels: { 'app.kubernetes.io/instance': 'shop' } },
    });
    expect(
      mayPurge([
        labelledJob,
        application('shop', impostor, ours, synced(done)),
        deployment('helm-controller', impostor),
      ]),
    ).toBe(false);
  });

  it("goes by an Application in Argo CD's configured namespace, and does not guess without it", () => {
    const objects = [
      trackedBy('shop', done),
      namespace('shop', ours),
      application('shop', inNamespace('gitops'), theirs, synced(done)),
    ];
    expect(
      planOf('purge-job', done, objects, {
        asker: teamA,
        gitOpsNamespaces: ['gitops'],
      }).blocked,
    ).toEqual(['no-consent']);
    expect(
      planOf('purge-job', done, objects, { asker: teamA }).blocked,
    ).toEqual(['parent-not-verified']);
  });

  it('is not needed by an admin', () => {
    expect(mayPurge([done], done, { ownershipRefs: [], isAdmin: true })).toBe(
      true,
    );
  });

  const release = deadEndRelease('disk', ours);
  it.each([
    [
      undefined,
      'a cluster-scoped object that names the release',
      csiDriver('disk.test', appliedBy(release)),
    ],
    [
      'no-consent',
      'a cluster-scoped object that does not',
      csiDriver('disk.test'),
    ],
    [
      'no-consent',
      'a namespace without its own annotation',
      namespace('storage', appliedBy(release)),
    ],
    [
      'no-consent',
      'a definition without its own annotation',
      definition('disks.example.test', appliedBy(release)),
    ],
    [
      undefined,
      'a namespace with its own',
      namespace('storage', appliedBy(release), ours),
    ],
  ])('gives %s for %s', (code, _, object) => {
    expect(
      planOf(
        'uninstall-release',
        release,
        [release, object, helmRecord(release, [object])],
        { asker: teamA },
      ).refusal?.code,
    ).toBe(code);
  });
});

describe("an entity's claim", () => {
  const entity = {
    ref: 'component:default/shop',
    name: 'shop',
    selection: { id: 'shop' },
  };

  it('gives one answer for a stranger and for nothing', () => {
    const refusals = [[changed(done, ours)], []].map(
      objects =>
        planOf('purge-job', done, objects, { entity, asker: teamA }).refusal,
    );
    expect(refusals[0]).toMatchObject({ code: 'not-a-member' });
    expect(refusals[1]).toEqual(refusals[0]);
  });

  it("does not reach another team's Job in a shared namespace", () => {
    const objects = [
      namespace('shop', ours),
      changed(done, ofEntity('shop'), theirs),
    ];
    expect(
      planOf('purge-job', undefined, objects, { entity, asker: teamA }),
    ).toMatchObject({ refusal: { code: 'no-consent' }, steps: [] });
  });
});

describe("a HelmRelease's consent", () => {
  const release = helmRelease('web', ours);
  const marked = changed(done, appliedBy(release));
  const copy = changed(marked, inNamespace('billing'));

  it.each([
    [true, 'that its record lists', marked, [marked]],
    [false, 'that only has its labels', marked, []],
    [false, 'that is a copy in another namespace', copy, [marked]],
  ])('is %s for a Job %s', (expected, _, target, listed) => {
    expect(
      mayPurge([release, target, helmRecord(release, listed)], target),
    ).toBe(expected);
  });

  it('does not reach another namespace while its records cannot be read', () => {
    const { plan } = planOf('purge-job', copy, [release, copy], {
      asker: teamA,
      unread: ['Secret'],
    });
    expect(plan.blockers).toContainEqual({
      code: 'incomplete-read',
      message: expect.stringContaining('Secret objects of namespace `shop`'),
    });
  });
});
