import {
  decommissionOf,
  entity,
  ours,
} from '../../__testUtils__/decommissions';
import {
  annotated,
  changed,
  cronJob,
  deployment,
  inNamespace,
  kustomization,
  namespace,
  ownedBy,
  replicaSet,
  service,
} from '../../__testUtils__/objects';
import { consentTo, teamA } from '../../__testUtils__/plans';
import { planAcross } from '../../__testUtils__/plansAcrossClusters';
import { ingress, routingTo } from '../../__testUtils__/serving';

const shop = [deployment('web', ours), service('web', ours)];
const withContainer = container => ({
  spec: {
    template: { spec: { containers: [{ name: 'main', ...container }] } },
  },
});
const calling = value => withContainer({ env: [{ name: 'SHOP_URL', value }] });
const elsewhere = inNamespace('billing');
const caller = deployment(
  'caller',
  elsewhere,
  calling('http://web.shop.svc:80'),
);
const summary = ({ dependents }) =>
  dependents.items.map(
    ({ name, isLive }) => `${name}${isLive ? '' : ' (idle)'}`,
  );

describe('the dependents of a component', () => {
  it.each([
    ['a variable with its full name', caller, ['Deployment/billing/caller']],
    [
      'a short name beside it',
      deployment('caller', calling('http://web')),
      ['Deployment/shop/caller'],
    ],
    [
      'the same short name in another namespace',
      deployment('caller', elsewhere, calling('http://web')),
      [],
    ],
    [
      'a flag',
      deployment(
        'caller',
        elsewhere,
        withContainer({ args: ['--shop=web.shop.svc.cluster.local:80'] }),
      ),
      ['Deployment/billing/caller'],
    ],
    [
      'an alias',
      service('shop', elsewhere, {
        spec: {
          type: 'ExternalName',
          externalName: 'web.shop.svc.cluster.local',
        },
      }),
      ['Service/billing/shop'],
    ],
    ['a route', ingress('front', routingTo('web:80')), ['Ingress/shop/front']],
    [
      'a caller at zero',
      changed(caller, { spec: { replicas: 0 } }),
      ['Deployment/billing/caller (idle)'],
    ],
    [
      'a schedule',
      cronJob('report', elsewhere, {
        spec: { jobTemplate: calling('web.shop.svc') },
      }),
      ['CronJob/billing/report'],
    ],
    [
      'only an earlier revision',
      [
        deployment('caller', elsewhere),
        replicaSet(
          'caller-1',
          elsewhere,
          ownedBy(caller),
          calling('web.shop.svc'),
          { spec: { replicas: 0 } },
        ),
      ],
      [],
    ],
    ['its own member', deployment('worker', ours, calling('http://web')), []],
  ])('for %s', (_, others, names) => {
    const { plan } = decommissionOf([shop, others]);
    expect(summary(plan)).toEqual(names);
    expect(plan.unknownEffects.map(({ name }) => name)).toEqual(
      names
        .filter(name => !name.endsWith('(idle)'))
        .map(name => `dependent ${name}`),
    );
  });

  it('include what waits for its Flux object', () => {
    const waiting = kustomization('billing', {
      spec: { dependsOn: [{ name: 'shop' }] },
    });
    expect(
      summary(decommissionOf([kustomization('shop', ours), waiting]).plan),
    ).toEqual(['Kustomization/shop/billing']);
  });

  it.each([
    ['has no such Service', [], ['west:Deployment/billing/caller']],
    ['has its own', [service('web')], []],
    [
      'shares it through a mesh',
      [service('web', annotated({ 'service.cilium.io/global': 'true' }))],
      ['west:Deployment/billing/caller'],
    ],
  ])('are found in another cluster that %s', (_, objects, names) => {
    const { plan } = planAcross(
      { east: { objects: shop }, west: { objects: [caller, objects] } },
      'east',
      { action: 'decommission', entity },
    );
    expect(summary(plan)).toEqual(names);
  });

  it('say where nobody could look', () => {
    const { plan } = planAcross(
      { east: { objects: shop }, west: { objects: [caller], isDown: true } },
      'east',
      { action: 'decommission', entity },
    );
    expect(plan.dependents.notSeen).toEqual([
      expect.stringContaining('of cluster `west` could be read'),
      expect.stringContaining('Callers outside the clusters'),
    ]);
  });

  it('are not named as the reason to spare something, to someone who does not own them', () => {
    const front = ingress('front', routingTo('web:80'), consentTo('team-b'));
    const { plan } = decommissionOf(
      [shop, front, namespace('shop', consentTo('team-a'))],
      {},
      { asker: teamA },
    );
    expect(JSON.stringify([plan.warnings, plan.component])).toMatch(
      /^(?!.*front).*1 object of other owners/,
    );
  });
});
