import { screen, within } from '@testing-library/react';
import type {
  CreatePlanRequest,
  Operation,
} from 'backstage-plugin-reconciliation-health-common';
import { answer, cluster, minutesAgo, ref } from '../../__testUtils__/answers';
import { refusal } from '../../__testUtils__/backend';
import { decommission, SHOP, step } from '../../__testUtils__/deletion';
import { migrate, plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';

const card = () => screen.getByRole('region', { name: 'Deletion' });
const finalize = () => screen.queryByRole('button', { name: 'Finalize' });
const checkbox = (name: RegExp) => screen.getByRole('checkbox', { name });
const history = (...items: Operation[]) => ({
  listOperations: async () => ({ items }),
});
const succeeded = decommission({ id: 'earlier', state: 'succeeded' });
const finalized = decommission({
  id: 'later',
  action: 'finalize',
  state: 'succeeded',
});
const deletion = (changes, rest = {}) =>
  answer({
    health: rest.health ?? 'healthy',
    clusters: [
      cluster({ ...rest, deletion: { ...cluster().deletion, ...changes } }),
    ],
  });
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
    await user.click(button('Finalize'));
    expect(api.createPlan).toHaveBeenCalledTimes(1);
    expect(api.createPlan).toHaveBeenCalledWith({
      entityRef: SHOP,
      cluster: 'east',
      action: 'finalize',
    });
  });

  it('offers nothing once the component is finalized, and says who deleted it and where its data is', async () => {
    const data = [
      {
        ref: ref('PersistentVolume', 'pv-1'),
        origin: 'shop/models',
        state: 'retained',
      },
    ];
    const health = deletion(
      {
        phase: 'deleted',
        deletedBy: 'user:default/guest',
        deletedAt: minutesAgo(5),
        data,
      },
      { health: 'unknown', objectCount: 0 },
    );
    await renderActions(history(finalized, succeeded), { health });
    expect(within(card()).queryAllByRole('button')).toEqual([]);
    expect(screen.getByRole('region', { name: 'Health' })).toHaveTextContent(
      /^Deleted.*Deleted 5 minutes ago by guest.*shop\/models is retained on PersistentVolume pv-1/,
    );
  });

  it.each([[[succeeded]], [[finalized, succeeded]]])(
    'forgets a decommission once the component is deployed again (%#)',
    async items => {
      await renderActions(history(...items), {
        health: deletion({ undone: [succeeded.id] }),
      });
      expect(
        within(card())
          .getAllByRole('button')
          .map(one => one.textContent),
      ).toEqual(['Decommission']);
      expect(card()).toHaveTextContent('has been deployed again since');
      expect(card()).not.toHaveTextContent('Finalized');
    },
  );

  it('shows a failing teardown on the tab, and then why the decommission failed', async () => {
    const attempts = [
      {
        number: 1,
        state: 'failed',
        detail: 'It exited with code 3.',
        at: minutesAgo(1),
      },
    ];
    const running = decommission({
      steps: [step('teardown', 'running', { attempts })],
    });
    const failed = decommission({
      id: 'earlier',
      cluster: 'west',
      state: 'failed',
      outcome: 'It has failed all 5 attempts.',
    });
    await renderActions({
      ...history(running, failed),
      getOperation: async () => running,
    });
    expect(
      screen.getByRole('region', { name: 'In progress' }),
    ).toHaveTextContent(
      'The teardown is failing. Attempt 1: It exited with code 3.',
    );
    expect(card()).toHaveTextContent('It has failed all 5 attempts.');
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

describe('a component in two clusters', () => {
  const health = answer({ clusters: [cluster(), cluster({ name: 'west' })] });
  const caller = {
    name: 'dependent checkout',
    message: 'It may break.',
    isDependent: true,
  };
  const createPlan = async ({ cluster: name }) =>
    plan({
      id: name,
      cluster: name,
      action: 'decommission',
      confirmation: 'shop',
      unknownEffects: [caller],
    });
  const operationIn = name => decommission({ id: name, cluster: name });
  const getOperation = async id => operationIn(id);

  async function confirmWith(startOperation) {
    const { api, user } = await renderActions(
      { createPlan, startOperation, getOperation },
      { health },
    );
    await user.click(button('Decommission'));
    await user.click(checkbox(/dependent checkout/));
    await user.type(screen.getByRole('textbox'), 'shop{Enter}');
    return { api, user };
  }

  it('is confirmed, followed and cancelled as one job', async () => {
    const { api, user } = await confirmWith(
      jest.fn(async ({ planId }) => operationIn(planId)),
    );
    expect(api.startOperation.mock.calls).toEqual(
      ['east', 'west'].map(planId => [
        { planId, confirmation: 'shop', acknowledged: [caller.name] },
      ]),
    );
    await pass(0);
    expect(
      screen.getByRole('group', { name: 'In cluster west' }),
    ).toBeVisible();
    await user.click(button('Cancel operation'));
    await user.click(button('Yes, cancel it'));
    expect(api.cancelOperation.mock.calls).toEqual([['east'], ['west']]);
  });

  it('is called off in one where the other refuses', async () => {
    const { api } = await confirmWith(async ({ planId }) => {
      if (planId === 'west') throw await refusal(503, 'It could not be read.');
      return operationIn(planId);
    });
    expect(api.cancelOperation.mock.calls).toEqual([['east']]);
    expect(screen.getByRole('alert')).toHaveTextContent(
      'It did not start in cluster west: It could not be read. In east it is being cancelled.',
    );
  });

  it('can be left as it is in one', async () => {
    const { user } = await renderActions({ createPlan }, { health });
    await user.click(button('Decommission'));
    await user.click(checkbox(/Cluster west/));
    expect(screen.queryByRole('group', { name: /^In cluster/ })).toBeNull();
    expect(checkbox(/Cluster east/)).toBeDisabled();
    expect(dialog()).toHaveTextContent(/^Decommission shopcluster east/);
  });
});
