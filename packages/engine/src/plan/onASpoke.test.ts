import {
  annotated,
  application,
  builder,
  changed,
  claim,
  configMap,
  deletedAgo,
  deployment,
  exited,
  helmRelease,
  job,
  jobComplete,
  mounting,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
  volumeOf,
} from '../__testUtils__/objects';
import { fullRecord, installedBy } from '../__testUtils__/plainReleases';
import { consentTo, synced, teamA } from '../__testUtils__/plans';
import { planAcross, SPOKE_URL } from '../__testUtils__/plansAcrossClusters';
import { withPodSpec } from '../__testUtils__/workloads';
import { formatRef } from '../model/Ref';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const PRE_DELETE = 'pre-delete-finalizer.argocd.argoproj.io';
const ours = ofEntity('shop');
const home = namespace('shop', consentTo('team-a'));
const request = {
  action: 'decommission',
  asker: teamA,
  entity: {
    ref: 'component:default/shop',
    name: 'shop',
    selection: { id: 'shop' },
  },
};

const [web, data, settings] = [
  deployment('web'),
  claim('data'),
  configMap('settings'),
].map(object => trackedBy('shop', object));
const rootOf = (members, ...finalizers) =>
  application('shop', ours, consentTo('team-a'), synced(members), {
    metadata: { finalizers },
    spec: { destination: { server: SPOKE_URL } },
  });
const clusters = (onHub, onSpoke) => ({
  hub: { objects: [onHub, home] },
  spoke: { objects: [onSpoke, home], knownAs: [SPOKE_URL] },
});

describe.each(['hub', 'spoke'])('asked for on the %s', askedIn => {
  const fullName = ref => formatRef({ cluster: askedIn, ...ref });

  describe("a hub's Application with a PreDelete hook", () => {
    const root = rootOf([web, data], CASCADE, PRE_DELETE);
    const result = planAcross(
      clusters(root, [web, data, volumeOf(data)]),
      askedIn,
      request,
    );
    const backup = trackedBy(
      'shop',
      job(
        'backup',
        annotated({ 'argocd.argoproj.io/hook': 'PreDelete' }),
        jobComplete,
        withPodSpec(mounting('data')),
      ),
    );
    const run = [
      backup,
      pod('backup-1', ownedBy(backup), exited(0), { spec: mounting('data') }),
    ];

    it("is deleted first, once the spoke's volume is retained", () => {
      expect(
        result.writes.filter(write => !write.startsWith('patch hub:')),
      ).toEqual([
        'patch spoke:PersistentVolume/pv-data',
        'delete hub:Application/argocd/shop',
        'delete spoke:Deployment/shop/web',
        'delete spoke:PersistentVolumeClaim/shop/data',
        'patch spoke:PersistentVolume/pv-data',
      ]);
    });

    it("has its finished hook removed on the spoke, and not the hub's Job of that name", () => {
      const held = changed(data, deletedAgo(1, 'kubernetes.io/pvc-protection'));
      const retained = volumeOf(data, {
        spec: { persistentVolumeReclaimPolicy: 'Retain' },
      });
      const { blockers, spentHooks } = result.recheck(
        clusters(
          [changed(root, deletedAgo(1, CASCADE)), run],
          [held, retained, run],
        ),
        ({ verb, ref }) => verb === 'wait' && ref.name === 'data',
      );
      expect(blockers).toEqual([]);
      expect(spentHooks.map(({ ref }) => fullName(ref))).toEqual([
        'spoke:Job/shop/backup',
      ]);
    });
  });

  it.each([
    ['this spoke', 'spoke', false],
    ['another', 'elsewhere', true],
  ])(
    "an account that a neighbour's release on the hub acts as in %s",
    (_, name, goes) => {
      const account = trackedBy(
        'shop',
        builder('v1', 'ServiceAccount')('deployer'),
      );
      const neighbour = helmRelease('billing', {
        spec: {
          serviceAccountName: 'deployer',
          kubeConfig: { secretRef: { name } },
        },
      });
      const { removes, blocked } = planAcross(
        clusters([rootOf([web, account], CASCADE), neighbour], [web, account]),
        askedIn,
        request,
      );
      expect(blocked).toEqual([]);
      expect(removes.includes('spoke:ServiceAccount/shop/deployer')).toBe(goes);
    },
  );

  it('a neighbour keeps what it uses in its own cluster only', () => {
    const root = rootOf([web, settings], CASCADE);
    const neighbour = deployment(
      'blog',
      withPodSpec({
        volumes: [{ name: 'settings', configMap: { name: 'settings' } }],
      }),
    );
    const removes = (onHub, onSpoke) =>
      planAcross(
        clusters([root, onHub], [web, settings, onSpoke]),
        askedIn,
        request,
      ).removes;
    expect(removes([], neighbour)).toEqual(['spoke:Deployment/shop/web']);
    expect(removes(neighbour, [])).toContain('spoke:ConfigMap/shop/settings');
  });

  it("a plain release on the spoke goes whole, and the hub's of that name stays", () => {
    const releaseWith = (...labels) => {
      const objects = [
        deployment('api', installedBy('api'), ...labels),
        configMap('api', installedBy('api')),
      ];
      return [objects, fullRecord('api', 1, 'deployed', objects)];
    };
    const { removes, blocked } = planAcross(
      clusters([rootOf([web]), releaseWith()], [web, releaseWith(ours)]),
      askedIn,
      request,
    );
    expect(blocked).toEqual([]);
    expect(removes).toEqual([
      'spoke:ConfigMap/shop/api',
      'spoke:Deployment/shop/api',
      'spoke:Deployment/shop/web',
      'spoke:Secret/shop/sh.helm.release.v1.api.v1',
    ]);
  });
});
