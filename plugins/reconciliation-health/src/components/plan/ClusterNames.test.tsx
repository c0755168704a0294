import { screen, within } from '@testing-library/react';
import { answer, cluster, finding, ref } from '../../__testUtils__/answers';
import { decommission } from '../../__testUtils__/deletion';
import { migrate, plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  renderActions,
} from '../../__testUtils__/renderActions';

const root = ref('Application', 'shop');
const web = { ...ref('Deployment', 'web'), cluster: 'spoke' };
const claim = { ...ref('PersistentVolumeClaim', 'data'), cluster: 'spoke' };
const steps = () =>
  within(screen.getByRole('list', { name: 'Steps' }))
    .getAllByRole('listitem')
    .map(step => step.textContent);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('names the cluster of each step, object and volume of a plan in two', async () => {
  const gone = refs => ({
    verb: 'wait',
    ref: root,
    until: { type: 'gone', refs },
  });
  const createPlan = async () =>
    plan({
      otherClusters: ['spoke'],
      removes: [root, web],
      volumes: [{ claim, fate: 'kept', note: 'It stays.' }],
      steps: [
        { verb: 'patch', ref: root, why: 'Pause.' },
        { verb: 'delete', ref: web, why: 'Delete.' },
        { ...gone([web]), why: 'Wait.' },
        { ...gone([root, web]), why: 'Verify.' },
      ],
    });
  const { user } = await renderActions({ createPlan });
  await user.click(button(/^Purge/));

  expect(steps()).toEqual([
    '1Pause. · cluster east',
    '2Delete. · cluster spoke',
    '3Wait. · cluster spoke',
    '4Verify. · clusters east and spoke',
  ]);
  expect(
    screen.getByRole('group', { name: 'Cluster spoke' }),
  ).toHaveTextContent(/^Cluster spokeDeployment.*web$/);
  expect(dialog()).toHaveTextContent(
    /dataKept.*cluster spoke.*Will be removed/,
  );
});

it('names no cluster beside the steps of a plan in one', async () => {
  const { user } = await renderActions();
  await user.click(button(/^Purge/));
  expect(steps()).toEqual(['1Delete Job migrate.']);
});

it('asks for a finding’s action in the cluster of its target', async () => {
  const target = { ...migrate, cluster: 'spoke' };
  const health = answer({
    findings: [finding({ actions: [{ action: 'purge-job', target }] })],
  });
  const { api, user } = await renderActions({}, { health });
  await user.click(button(/^Purge/));
  expect(api.createPlan).toHaveBeenCalledWith(
    expect.objectContaining({ cluster: 'spoke', target: migrate }),
  );
});

it('offers one Finalize for a hub and its spoke', async () => {
  const items = [
    decommission({ state: 'succeeded', otherClusters: ['spoke'] }),
  ];
  await renderActions(
    { listOperations: async () => ({ items }) },
    { health: answer({ clusters: [cluster()] }) },
  );
  const group = screen.getByRole('group', { name: 'Deletion actions' });
  expect(within(group).getByRole('button', { name: 'Finalize' })).toBeVisible();
  expect(group).toHaveTextContent(
    'For clusters east and spoke: Decommissioned',
  );
});
