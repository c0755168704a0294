import {
  conventions,
  dataBox,
  dataStore,
} from '../../__testUtils__/cooperativeKinds';
import { evaluateObjects } from '../../__testUtils__/diagnose';
import {
  annotated,
  changed,
  claim,
  namespace,
  storageClass,
  volume,
} from '../../__testUtils__/objects';
import { consentTo, planOf, protect, teamA } from '../../__testUtils__/plans';
import { retainedDataIn } from '../../cluster/retainedDataIn';

const marks = annotated({
  'reconciliation-health/retained-from': 'shop/data',
  'reconciliation-health/retained-holder-uid': 'old',
  'reconciliation-health/retained-for': 'group:default/team-a',
});
const released = volume(
  'pv-data',
  marks,
  annotated({ 'pv.kubernetes.io/provisioned-by': 'disk.test' }),
  {
    spec: {
      persistentVolumeReclaimPolicy: 'Retain',
      capacity: { storage: '5Gi' },
      claimRef: { namespace: 'shop', name: 'data', uid: 'old' },
    },
    status: { phase: 'Released' },
  },
);
const reserved = changed(released, {
  spec: { claimRef: { uid: undefined } },
  status: { phase: 'Available' },
});
const store = dataStore('store-files', marks, {
  spec: { boxUid: 'old' },
  status: { phase: 'Unbound' },
});
const provisioner = storageClass('standard', { provisioner: 'disk.test' });
const teamB = { ownershipRefs: ['group:default/team-b'], isAdmin: false };
const act = (action, target, others = [], options = {}) =>
  planOf(action, target, [target, others], {
    asker: teamA,
    conventions,
    ...options,
  });

describe('retained data', () => {
  it('is listed with its origin, size and owners, unless it is bound or another claim has had it since', () => {
    const others = [
      changed(released, {
        metadata: { name: 'bound' },
        status: { phase: 'Bound' },
      }),
      changed(
        released,
        annotated({ 'reconciliation-health/reserved-for': '' }),
        {
          metadata: { name: 'reused' },
          spec: { claimRef: { uid: 'stranger' } },
        },
      ),
    ];
    expect(
      retainedDataIn(
        evaluateObjects([released, store, others], { conventions }).context,
      ),
    ).toMatchObject([
      {
        ref: { name: 'pv-data' },
        origin: { namespace: 'shop', name: 'data' },
        size: '5Gi',
        owners: ['group:default/team-a'],
      },
      { ref: { name: 'store-files' }, size: '12' },
    ]);
  });

  it.each(['purge-data', 'reattach-data'])(
    'refuses %s to a team that only reuses the names',
    action => {
      expect(
        act(
          action,
          released,
          [provisioner, namespace('shop', consentTo('team-b'))],
          { asker: teamB },
        ).refusal?.code,
      ).toBe('no-consent');
    },
  );
});

describe('reattach-data', () => {
  const home = namespace('shop', consentTo('team-a'));

  it.each([
    [
      released,
      {
        op: 'add',
        path: '/spec/claimRef',
        value: {
          apiVersion: 'v1',
          kind: 'PersistentVolumeClaim',
          namespace: 'shop',
          name: 'data',
        },
      },
    ],
    [
      store,
      {
        op: 'add',
        path: '/spec/reservedFor',
        value: { namespace: 'shop', name: 'data' },
      },
    ],
  ])('reserves it for its old name (%#)', (target, operation) => {
    expect(
      act('reattach-data', target, [home]).plan.steps[0].patch,
    ).toContainEqual(operation);
  });

  it.each([
    ['namespace-not-yours', []],
    ['namespace-not-yours', [namespace('shop', consentTo('team-b'))]],
    ['in-use', [home, claim('data', { spec: { volumeName: 'fresh' } })]],
  ])('is blocked as %s (%#)', (code, others) => {
    expect(act('reattach-data', released, others).blocked).toEqual([code]);
  });
});

describe('purge-data', () => {
  it('has the provisioner destroy it, and never just deletes the object', () => {
    const { steps, fates, plan, recheck } = act('purge-data', released, [
      provisioner,
    ]);
    expect([steps, fates]).toEqual([
      ['patch PersistentVolume/pv-data', 'gone PersistentVolume/pv-data'],
      { 'pv-data': 'destroyed' },
    ]);
    expect(plan.steps[0].patch.map(({ op, path }) => `${op} ${path}`)).toEqual([
      'test /metadata/uid',
      'test /metadata/resourceVersion',
      'add /spec/persistentVolumeReclaimPolicy',
    ]);
    expect(
      recheck([changed(reserved, { status: { phase: 'Bound' } })], 'patch'),
    ).toContain('in-use');
  });

  it('releases a reserved volume in the same patch', () => {
    expect(
      act('purge-data', reserved, [provisioner]).plan.steps[0].patch[2],
    ).toMatchObject({ path: '/spec/claimRef', value: { uid: 'old' } });
  });

  it("uses a cooperative kind's own purge", () => {
    expect(act('purge-data', store).plan.steps[0].patch.at(-1)).toEqual({
      op: 'add',
      path: '/spec/purge',
      value: true,
    });
  });

  it.each([
    [
      'in-use',
      changed(released, { status: { phase: 'Bound' } }),
      [provisioner],
    ],
    ['in-use', reserved, [provisioner, claim('data')]],
    ['in-use', changed(store, { status: { phase: 'Bound' } }), []],
    [
      'not-retained',
      changed(released, { spec: { persistentVolumeReclaimPolicy: 'Delete' } }),
      [provisioner],
    ],
    ['cannot-destroy', released, []],
    [
      'cannot-destroy',
      changed(
        released,
        annotated({ 'pv.kubernetes.io/provisioned-by': undefined }),
      ),
      [provisioner],
    ],
    ['protected', changed(released, protect), [provisioner]],
  ])('is blocked as %s (%#)', (code, target, others) => {
    expect(act('purge-data', target, others)).toMatchObject({
      blocked: expect.arrayContaining([code]),
      steps: [],
    });
  });
});

describe('a reattach', () => {
  const home = namespace('shop', consentTo('team-a'));

  it('creates a claim with the size, class and access mode of the volume, that Helm can adopt', () => {
    const disk = changed(
      released,
      annotated({ 'reconciliation-health/retained-release': 'db' }),
      { spec: { accessModes: ['ReadWriteMany'], storageClassName: 'files' } },
    );
    const { plan, steps } = act('reattach-data', disk, [home]);
    expect(steps).toEqual([
      'patch PersistentVolume/pv-data',
      'create PersistentVolumeClaim/shop/data',
      'bound PersistentVolume/pv-data',
    ]);
    expect(plan.steps[1].manifest).toMatchObject({
      metadata: {
        annotations: {
          'meta.helm.sh/release-name': 'db',
          'meta.helm.sh/release-namespace': 'shop',
        },
      },
      spec: {
        accessModes: ['ReadWriteMany'],
        storageClassName: 'files',
        volumeName: 'pv-data',
        resources: { requests: { storage: '5Gi' } },
      },
    });
  });

  it('gives back only the Secrets of which the asker was an owner', () => {
    const keptSecrets = ['a', 'b'].map(team => ({
      name: team,
      owners: [`group:default/team-${team}`],
    }));
    const { steps, warned } = act('reattach-data', released, [home], {
      keptSecrets,
    });
    expect(steps.filter(step => step.includes('Secret'))).toEqual([
      'create Secret/shop/a',
    ]);
    expect(warned).toContain('secrets-withheld');
  });

  it.each([
    ['a holder has', dataBox('data'), 'in-use'],
    [
      'another record is reserved for',
      changed(
        store,
        { metadata: { name: 'other', uid: 'other' } },
        annotated({ 'reconciliation-health/reserved-for': 'shop/data' }),
      ),
      'name-reserved',
    ],
  ])('of a record is blocked for a name that %s', (_, rival, code) => {
    expect(act('reattach-data', store, [home, rival]).blocked).toEqual([code]);
  });

  it('names data by its origin, with its size in units', () => {
    expect(act('reattach-data', store, [home]).plan.volumes).toMatchObject([
      { origin: 'shop/data', size: '12 B' },
    ]);
  });
});
