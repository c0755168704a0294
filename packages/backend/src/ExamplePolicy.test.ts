import { catalogEntityDeletePermission } from '@backstage/plugin-catalog-common/alpha';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import { createPermission } from '@backstage/plugin-permission-common';
import {
  taskCancelPermission,
  taskReadPermission,
} from '@backstage/plugin-scaffolder-common/alpha';
import {
  actionPermissions,
  healthReadPermission,
  logsReadPermission,
  retainedDataReadPermission,
  withOwnResourceType,
} from 'backstage-plugin-reconciliation-health-common';
import { ExamplePolicy } from './ExamplePolicy';

const claims = ['user:default/guest', 'group:default/team-a'];
const policy = new ExamplePolicy({
  getUserInfo: async () => ({
    userEntityRef: claims[0],
    ownershipEntityRefs: claims,
  }),
});
const guest = { credentials: {} };

const {
  'reattach-data': reattachData,
  'purge-data': purgeData,
  ...actionsOnEntity
} = actionPermissions;

it.each([reattachData, purgeData, retainedDataReadPermission])(
  'gives $name to users only',
  async permission => {
    expect(await policy.handle({ permission }, guest)).toEqual({
      result: 'ALLOW',
    });
    expect(await policy.handle({ permission })).toEqual({ result: 'DENY' });
  },
);

describe.each([
  logsReadPermission,
  catalogEntityDeletePermission,
  ...Object.values(actionsOnEntity),
])('$name', permission => {
  it('is for the entity’s owners', async () => {
    expect(await policy.handle({ permission }, guest)).toMatchObject({
      result: 'CONDITIONAL',
      pluginId: 'catalog',
      conditions: { rule: 'IS_ENTITY_OWNER', params: { claims } },
    });
  });

  it('is denied without a user', async () => {
    expect(await policy.handle({ permission })).toEqual({ result: 'DENY' });
  });
});

it.each([
  healthReadPermission,
  logsReadPermission,
  actionPermissions.decommission,
])('answers for $name with its own resource type', async permission => {
  const answer = async asked =>
    JSON.stringify(await policy.handle({ permission: asked }, guest));
  expect(await answer(withOwnResourceType(permission))).toBe(
    (await answer(permission))
      .replace('"catalog"', '"reconciliation-health"')
      .replaceAll('catalog-entity', permission.name),
  );
});

it.each([
  kubernetesProxyPermission,
  createPermission({ name: 'other.delete', attributes: { action: 'delete' } }),
])('denies $name', async permission => {
  expect(await policy.handle({ permission }, guest)).toEqual({
    result: 'DENY',
  });
});

it.each([taskReadPermission, taskCancelPermission])(
  'gives $name for the user’s own tasks',
  async permission => {
    expect(await policy.handle({ permission }, guest)).toMatchObject({
      result: 'CONDITIONAL',
      conditions: { rule: 'IS_TASK_OWNER', params: { createdBy: [claims[0]] } },
    });
  },
);
