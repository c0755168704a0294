import { finding, jobRef } from '../../__testUtils__/fixtures';
import { operationMessages } from './operationMessages';

const settings = {
  enabled: true,
  healthTabPath: '/{name}/health',
  overviewPath: '/overview',
};

function waiting(type, { heading = {}, mandate = {}, ...progress } = {}) {
  return {
    heading: {
      id: 'op',
      action: 'decommission',
      entityRef: 'component:default/shop',
      startedBy: 'user:default/ann',
      ...heading,
    },
    mandate: {
      plan: { removes: [jobRef], steps: [{ verb: 'wait', until: { type } }] },
      request: { asker: { ownershipRefs: ['group:default/team-a'] } },
      subject: jobRef,
      ...mandate,
    },
    progress: {
      steps: [{ state: 'running', detail: 'Waiting.' }],
      findings: [],
      alarms: [],
      ...progress,
    },
  };
}

it.each([
  [waiting('gone'), []],
  [waiting('gone', { findings: [finding('f', { severity: 'info' })] }), []],
  [waiting('gone', { findings: [finding('f')] }), ['is held up']],
  [waiting('out-of-git'), ['waits for your change in Git']],
  [waiting('gone', { alarms: [{ message: 'Look.' }] }), ['needs a look']],
  [waiting('out-of-git', { ending: { state: 'cancelled' } }), []],
  [waiting('out-of-git', { heading: { startedBy: 'external:bot' } }), []],
])('says when an operation needs its initiator (%#)', (operation, states) => {
  expect(operationMessages(operation, settings).map(m => m.title)).toEqual(
    states.map(state => `Decommission \`shop\` ${state}`),
  );
});

it.each([
  ['team-a', 'It failed.'],
  ['team-b', 'The cause lies with an object that is not yours.'],
])('tells team-a of a hold-up by an object of %s', (team, words) => {
  const audience = { finding: [[`group:default/${team}`]], evidence: [] };
  const findings = [finding('f', { audience })];
  expect(
    operationMessages(waiting('gone', { findings }), settings),
  ).toMatchObject([{ description: expect.stringContaining(words) }]);
});

it.each([
  [{}, '/shop/health?operation=op'],
  [{ unregister: {} }, '/overview?operation=op'],
])('links an end to a page that still exists (%#)', (mandate, link) => {
  const ending = { state: 'failed', outcome: 'No.' };
  expect(
    operationMessages(waiting('gone', { mandate }), settings, ending),
  ).toMatchObject([
    { id: 'op/end', recipient: 'user:default/ann', description: 'No.', link },
  ]);
});
