import { screen, within } from '@testing-library/react';
import { answer, finding, minutesAgo } from '../../__testUtils__/answers';
import { migrate, operation, plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const needs = [{ environment: 'prod', approvers: ['group:default/sre'] }];
const approval = {
  stage: 'asked',
  operationIds: ['operation-1'],
  requestedAt: minutesAgo(5),
  expiresAt: minutesAgo(-60),
  needs,
  decisions: [],
};
const approved = {
  ...approval,
  decisions: [
    {
      by: 'user:default/sam',
      at: minutesAgo(1),
      verdict: 'approved',
      environments: ['prod'],
    },
  ],
};
const requester = {
  mayCancel: true,
  isRequester: true,
  decidesFor: [],
  whyNotDecide: 'Nobody decides on their own request.',
};
const approver = { mayCancel: false, isRequester: false, decidesFor: ['prod'] };
const request = changes =>
  operation({
    state: 'awaiting-approval',
    approval,
    requested: { plan: plan() },
    ...changes,
  });
const open = getOperation =>
  renderActions({ getOperation }, { address: '/?operation=operation-1' });

it.each([
  ['its requester', request({ rights: requester }), ['Close', 'Withdraw']],
  [
    'an approver',
    request({ rights: approver }),
    ['Close', 'Reject', 'Approve'],
  ],
  [
    'a requester who has to start it',
    request({
      rights: requester,
      approval: { ...approved, stage: 'approved' },
    }),
    ['Close', 'Withdraw', 'Start it'],
  ],
  [
    'its requester once it has expired',
    request({ rights: requester, state: 'expired' }),
    ['Close', 'Plan again'],
  ],
  [
    'an approver once it runs',
    operation({
      rights: approver,
      approval: { ...approved, stage: 'started' },
    }),
    ['Close'],
  ],
])('offers %s only what they may do', async (_, shown, labels) => {
  await open(async () => shown);
  const footer = within(button('Close').parentElement);
  expect(footer.getAllByRole('button').map(one => one.textContent)).toEqual(
    labels,
  );
});

it('shows all of a request, though the address names one of its operations', async () => {
  const job = { ...approval, operationIds: ['operation-1', 'operation-2'] };
  await open(async id =>
    request({
      id,
      cluster: id === 'operation-1' ? 'east' : 'west',
      approval: job,
      rights: approver,
    }),
  );
  expect(
    within(dialog()).getAllByRole('group', { name: /^In cluster/ }),
  ).toHaveLength(2);
});

it('says that a freeze holds a trial, and not that its removal begins', async () => {
  const heldBy = {
    environment: 'prod',
    why: 'Holidays',
    until: minutesAgo(-600),
  };
  await open(async () =>
    operation({
      heldBy,
      trial: { endsAt: minutesAgo(5), broken: [], hiddenBroken: 0 },
    }),
  );
  expect(within(dialog()).getByRole('status').textContent).toMatch(
    /^Held by a freezeEnvironment prod is frozen \(Holidays\)/,
  );
  expect(button('Restore')).toBeTruthy();
});

it('locks a button in the namespace that the policy rules out, and says why', async () => {
  const unavailableIn = {
    [migrate.namespace]: {
      reason: 'Environment `prod` is frozen.',
      remedy: 'Wait.',
    },
  };
  const actions = [
    migrate,
    { ...migrate, namespace: 'constructor', name: 'seed' },
  ].map(target => ({ action: 'purge-job', target }));
  const { user } = await renderActions(
    {
      getActionAvailability: async () => ({
        items: [{ cluster: 'east', action: 'purge-job', unavailableIn }],
      }),
    },
    { health: answer({ findings: [finding({ actions })] }) },
  );
  expect(button(/: seed$/)).toBeTruthy();

  await user.click(button(/: migrate \(not available\)$/));
  await pass(0);

  expect(dialog().textContent).toContain('Environment prod is frozen.');
});

it('labels an environment as past, deleted or elsewhere', async () => {
  const environments = [
    {
      name: 'prod',
      health: 'degraded',
      clusters: [{ name: 'east', stale: true }],
    },
    { name: 'staging', health: 'deleting', deletion: 'deleted', clusters: [] },
    { health: 'healthy', clusters: [] },
  ];
  await renderActions({}, { health: answer({ environments }) });
  expect(
    within(screen.getByRole('list', { name: 'Environments' }))
      .getAllByRole('listitem')
      .map(one => one.textContent),
  ).toEqual([
    'prod Last seen: Degraded',
    'staging Deleted',
    'elsewhere Healthy',
  ]);
});

it('asks for a reason before a plan can be confirmed, and sends it', async () => {
  const policy = { environments: ['prod'], needsReason: true, approvals: [] };
  const { api, user } = await renderActions({
    createPlan: async () => plan({ policy, confirmsByClick: true }),
  });
  await user.click(button(/^Purge/));
  const confirm = within(dialog()).getByRole('button', { name: 'Purge' });
  await user.type(screen.getByLabelText('Reason'), ' ');
  expect(confirm.disabled).toBe(true);

  await user.type(screen.getByLabelText('Reason'), 'Old');
  await user.click(confirm);

  expect(api.startOperation).toHaveBeenCalledWith(
    expect.objectContaining({ reason: 'Old' }),
  );
});
