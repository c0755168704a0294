import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { finding, jobRef } from '../__testUtils__/fixtures';
import { LogAccess } from './LogAccess';

const TEAM = 'group:default/team-a';
const ADMINS = 'group:default/platform';
const user = mockCredentials.user();

it.each([
  ['an owner', user, 'ALLOW', 'Group:default/Team-A', 'the line'],
  ['an admin', user, 'ALLOW', ADMINS, 'the line'],
  [
    'another team',
    user,
    'ALLOW',
    'group:default/team-b',
    'reconciliation-health/owners on Job/a/j',
  ],
  ['an owner without the permission', user, 'DENY', TEAM, 'logs.read'],
  ['an admin without the permission', user, 'DENY', ADMINS, 'logs.read'],
  ['an owner during an outage', user, undefined, TEAM, 'could not be checked'],
  ['a service', mockCredentials.service(), 'ALLOW', TEAM, 'signed-in user'],
])('answers %s', async (_, credentials, result, group, expected) => {
  const access = new LogAccess({
    auth: mockServices.auth(),
    permissions: {
      authorize: async () =>
        result ? [{ result }] : Promise.reject(new Error('down')),
    },
    settings: { admins: [ADMINS] },
    userInfo: mockServices.userInfo({ ownershipEntityRefs: [group] }),
  });
  const evidence = [
    { label: 'Log', text: 'the line', restrictedTo: jobRef, owners: [TEAM] },
  ];
  const answer = JSON.stringify(
    await access.withhold(
      [finding('f', { evidence })],
      'component:default/a',
      credentials,
    ),
  );
  expect(answer).toContain(expected);
  expect(answer.includes('the line')).toBe(expected === 'the line');
  expect(answer).not.toContain(TEAM);
});
