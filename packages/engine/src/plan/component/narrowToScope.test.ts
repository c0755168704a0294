import {
  decommissionOf,
  entity,
  ours,
} from '../../__testUtils__/decommissions';
import {
  application,
  builder,
  changed,
  claim,
  deployment,
  inNamespace,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import { synced } from '../../__testUtils__/plans';
import { planAcross } from '../../__testUtils__/plansAcrossClusters';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { toRef } from '../../model/Ref';
import { isInScope } from '../../model/Scope';

const webIn = (name, app?) => {
  const web = deployment('web', inNamespace(name), ours);
  return app ? trackedBy(app, web) : web;
};
const appOf = (name, ...members) =>
  application(
    name,
    ours,
    { spec: { destination: { namespace: members[0].metadata.namespace } } },
    synced(...members),
  );
const role = builder(
  'rbac.authorization.k8s.io/v1',
  'ClusterRole',
  {},
  { namespaced: false },
)('shop', ours);

describe('a decommission of some namespaces', () => {
  it('leaves what is elsewhere, and what serves the whole cluster', () => {
    expect(
      decommissionOf([webIn('staging'), webIn('prod'), role], {
        namespaces: ['staging'],
      }).removes,
    ).toEqual(['Deployment/staging/web']);
  });

  it('takes the root that deploys there, wherever that lives, and writes to no other', () => {
    const objects = ['staging', 'prod'].map(name => [
      appOf(name, webIn(name, name)),
      webIn(name, name),
    ]);
    const { steps, removes } = decommissionOf(objects, {
      namespaces: ['staging'],
    });
    expect(removes).toEqual(['Deployment/staging/web']);
    expect(steps).toContain('patch Application/argocd/staging');
    expect(steps.join()).not.toContain('prod');
  });

  it('waits for Git under a root that also deploys elsewhere, and does not pause it', () => {
    const members = ['staging', 'prod'].map(name => webIn(name, 'shop'));
    const { steps, removes } = decommissionOf(
      [appOf('shop', ...members), members],
      { namespaces: ['staging'] },
    );
    expect(removes).toEqual(['Deployment/staging/web']);
    expect(steps.filter(step => step.includes('Application'))).toEqual([
      'out-of-git Application/argocd/shop',
    ]);
  });

  it('is blocked where something outside would go along', () => {
    const data = claim('data', inNamespace('prod'));
    const earlier = { removes: [toRef(slimObject(data))] };
    const { blocked } = decommissionOf(
      [webIn('staging'), data, volumeOf(data)],
      { namespaces: ['staging'] },
      { decommissioned: earlier },
    );
    expect(blocked).toEqual(['outside-scope']);
  });

  it('leaves the settings in a GitOps namespace to an environment that is all but some namespaces', () => {
    const policy = builder('image.toolkit.fluxcd.io/v1', 'ImagePolicy')(
      'prod',
      ours,
      inNamespace('flux-system'),
    );
    const environment = { within: [{}], except: [{ namespaces: ['prod'] }] };
    expect(
      decommissionOf(
        [webIn('staging'), webIn('prod'), policy],
        {},
        { environment },
      ).removes,
    ).toEqual(['Deployment/staging/web']);
  });

  it('is blocked where there is nothing', () => {
    expect(
      decommissionOf([webIn('prod')], { namespaces: ['staging'] }).blocked,
    ).toEqual(['not-applicable']);
  });
});

it('takes one spoke of a hub for an environment, and needs no rights on the other', () => {
  const spoke = name => ({
    objects: [webIn('shop', name)],
    knownAs: [`https://${name}.test`],
  });
  const roots = ['staging', 'prod'].map(name =>
    changed(appOf(name, webIn('shop', name)), {
      spec: { destination: { server: `https://${name}.test` } },
    }),
  );
  const clusters = {
    hub: { objects: roots },
    staging: spoke('staging'),
    prod: { ...spoke('prod'), whyNoActions: 'Actions are off.' },
  };
  const { blocked, removes, writes } = planAcross(clusters, 'hub', {
    action: 'decommission',
    entity,
    environment: { within: [{ clusters: ['hub', 'staging'] }] },
  });
  expect([blocked, removes]).toEqual([[], ['staging:Deployment/shop/web']]);
  expect(writes.join()).not.toContain('prod');
});

it.each([
  ['a', 'shop-staging', true],
  ['a', 'shop-prod', false],
  ['a', undefined, false],
  ['b', 'shop-prod', true],
  ['b', undefined, true],
  ['c', 'shop-staging', false],
])(
  'in cluster %s, namespace %s is in an environment that leaves out the patterns of another: %s',
  (cluster, name, isIn) => {
    const scope = {
      within: [{ clusters: ['a', 'b'] }],
      except: [{ clusters: ['a'], namespaces: ['*-prod'] }],
    };
    expect(isInScope(scope, cluster, name)).toBe(isIn);
  },
);
