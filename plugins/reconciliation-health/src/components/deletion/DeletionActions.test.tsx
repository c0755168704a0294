import { screen, within } from '@testing-library/react';
import type {
  CreatePlanRequest,
  Operation,
} from 'backstage-plugin-reconciliation-health-common';
import { answer, cluster, ref } from '../../__testUtils__/answers';
import { refusal } from '../../__testUtils__/backend';
import { decommission, SHOP } from '../../__testUtils__/deletion';
import { migrate, plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  renderActions,
} from '../../__testUtils__/renderActions';

const card = () => screen.getByRole('region', { name: 'Deletion' });
const finalize = () => screen.queryByRole('button', { name: 'Finalize' });
const checkbox = (name: RegExp) => screen.getByRole('checkbox', { name });
const history = (...items: Operation[]) => ({
  listOperations: async () => ({ items }),
});
const succeeded = decommission({ id: 'earlier', state: 'succeeded' });
const nothingMatched = answer({
  health: 'unknown',
  clusters: [cluster({ health: 'unknown', objectCount: 0 })],
});

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('the Deletion card', () => {
  it.each([
    [[], 'once that has succeeded'],
    [[decommission()], 'once the running decommission has succeeded'],
    [
      [decommission({ state: 'failed' }), succeeded],
      'the last decommission failed',
    ],
    [[decommission({ state: 'cancelled' })], 'was cancelled'],
  ])('says why it offers no Finalize (%#)', async (items, why) => {
    await renderActions(history(...items));
    expect(card()).toHaveTextContent(why);
    expect(finalize()).toBeNull();
  });

  it('offers Finalize only in the cluster where a decommission succeeded', async () => {
    const health = answer({ clusters: [cluster(), cluster({ name: 'west' })] });
    const { api, user } = await renderActions(history(succeeded), { health });
    const offers = (name: string) =>
      within(
        screen.getByRole('group', { name: `Deletion in cluster ${name}` }),
      ).getAllByRole('button');
    expect(offers('east').map(one => one.textContent)).toEqual([
      'Decommission',
      'Finalize',
    ]);
    expect(offers('west')).toHaveLength(1);

    await user.click(offers('west')[0]);
    expect(api.createPlan).toHaveBeenCalledWith({
      entityRef: SHOP,
      cluster: 'west',
      action: 'decommission',
    });
  });

  it('keeps both actions when nothing matches the entity any more', async () => {
    await renderActions(history(succeeded), { health: nothingMatched });
    expect(button('Decommission')).toBeVisible();
    expect(finalize()).toBeVisible();
  });
});

describe('a decommission’s plan', () => {
  const teardown = {
    verb: 'create',
    phase: 'teardown',
    ref: migrate,
    why: 'Run it.',
    teardown: { template: migrate },
  } as const;
  const removal = { ...plan().steps[0], phase: 'remove' } as const;
  const spared = { ref: ref('Secret', '<b>shared</b>'), why: 'Others use it.' };
  const planOf = async ({ options }: CreatePlanRequest) =>
    plan({
      id: options?.skipTeardown ? 'skipping' : 'full',
      action: 'decommission',
      confirmation: 'shop',
      steps: options?.skipTeardown ? [removal] : [teardown, removal],
      warnings: [{ code: 'spared', message: 'It stays.' }],
      component: { roots: [], namespaces: [], projects: [], spares: [spared] },
    });

  it('groups its steps by phase, and says what is spared and why', async () => {
    const { user } = await renderActions({ createPlan: planOf });
    await user.click(button('Decommission'));
    const list = (name: string) => screen.getByRole('list', { name });
    expect(dialog()).toHaveAccessibleName('Decommission shop');
    expect(list('Run the teardown')).toHaveTextContent('1Run it.');
    expect(list('Remove the members')).toHaveTextContent(
      '2Delete Job migrate.',
    );
    expect(list('Spared')).toHaveTextContent(
      'Secret <b>shared</b> in shopOthers use it.',
    );
    expect(dialog()).not.toHaveTextContent('Warning');
  });

  it('is made and confirmed anew when the teardown is skipped', async () => {
    const { api, user } = await renderActions({ createPlan: planOf });
    await user.click(button('Decommission'));
    await user.type(screen.getByRole('textbox'), 'shop');
    await user.click(checkbox(/Skip the teardown/));
    expect(checkbox(/Skip the teardown/)).toBeChecked();
    expect(screen.getByRole('textbox')).toHaveValue('');

    await user.type(screen.getByRole('textbox'), 'shop{Enter}');
    expect(api.startOperation).toHaveBeenCalledWith(
      expect.objectContaining({ planId: 'skipping' }),
    );
  });

  it('offers no skipping where there is no teardown', async () => {
    const { user } = await renderActions();
    await user.click(button('Decommission'));
    expect(screen.getByRole('textbox')).toBeVisible();
    expect(screen.queryByRole('checkbox')).toBeNull();
  });
});

describe('a finalize', () => {
  it.each([
    [false, '/'],
    [true, '/retained-data'],
  ])('with unregister %s is followed on %s', async (unregister, path) => {
    const { user } = await renderActions(history(succeeded));
    await user.click(button('Finalize'));
    expect(checkbox(/unregister/)).toHaveAccessibleDescription(/it comes back/);
    if (unregister) await user.click(checkbox(/unregister/));
    await user.type(screen.getByRole('textbox'), 'migrate{Enter}');
    expect(screen.getByTestId('path').textContent).toBe(path);
    expect(screen.getByTestId('query')).toHaveTextContent(
      '?operation=operation-1',
    );
  });

  it('can go on without unregistering where that is refused', async () => {
    const createPlan = async ({ options }: CreatePlanRequest) => {
      if (options?.unregister)
        throw await refusal(403, 'You may not unregister.');
      return plan();
    };
    const { user } = await renderActions({ ...history(succeeded), createPlan });
    await user.click(button('Finalize'));
    await user.click(checkbox(/unregister/));
    expect(screen.getByRole('alert')).toHaveTextContent(
      'You may not unregister.',
    );
    await user.click(checkbox(/unregister/));
    expect(screen.getByRole('textbox')).toBeVisible();
  });
});
