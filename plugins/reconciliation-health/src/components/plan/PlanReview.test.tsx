import { PlanChangedError } from 'backstage-plugin-reconciliation-health-common';
import { screen, within } from '@testing-library/react';
import { minutesAgo, ref } from '../../__testUtils__/answers';
import { refusal } from '../../__testUtils__/backend';
import { migrate, operation, plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';

const markup = '<img src=x> **bold**';
const hook = { name: 'Job/cleanup', message: 'The hook `cleanup` will run.' };
const field = () => screen.queryByRole('textbox', { name: /to confirm/ });
const failingWith = (error: Promise<Error>) =>
  jest.fn(async () => Promise.reject(await error));

async function openPlan(methods?: Parameters<typeof renderActions>[0]) {
  const { api, user } = await renderActions(methods);
  await user.click(button('Purge: migrate'));
  return { api, user, confirm: () => user.type(field()!, 'migrate{Enter}') };
}

describe('the plan dialog', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('has nothing to confirm while it plans', async () => {
    await openPlan({ createPlan: () => new Promise(() => {}) });
    expect(within(dialog()).getByRole('status')).toHaveTextContent(
      'Reading the cluster',
    );
    expect(field()).toBeNull();
  });

  it('shows warnings, steps, removals and data, as text', async () => {
    const pods = Array.from({ length: 7 }, (_, i) => ref('Pod', `pod-${i}`));
    const kept = pods.map((_, i) => ({
      claim: ref('PersistentVolumeClaim', `data-${i}`),
      fate: 'kept' as const,
      note: 'It is retained.',
    }));
    const volumes = [
      ...kept,
      {
        claim: ref('PersistentVolumeClaim', 'scratch'),
        fate: 'destroyed' as const,
        note: markup,
      },
    ];
    const { user } = await openPlan({
      createPlan: async () =>
        plan({
          warnings: [{ code: 'gitops-reruns', message: markup }],
          removes: [migrate, ...pods],
          volumes,
        }),
    });
    expect(
      screen.getByRole('heading', { name: 'Purge Job migrate' }),
    ).toHaveFocus();
    expect(dialog()).toHaveTextContent(
      /Warning.*scratchDestroyed.*data-0Kept.*Will be removed: 8 objects.*Delete Job migrate/,
    );
    expect(screen.getAllByText(markup)).toHaveLength(2);
    expect(screen.getByText('pod-6')).not.toBeVisible();
    await user.click(screen.getByText('7 objects'));
    expect(screen.getByText('pod-6')).toBeVisible();
  });

  it('has no way to confirm a blocked plan', async () => {
    const blockers = [
      { code: 'protected', message: 'Job `migrate` is protected.' },
    ];
    await openPlan({
      createPlan: async () =>
        plan({ blockers, steps: [], unknownEffects: [hook] }),
    });
    expect(screen.getByRole('alert')).toHaveTextContent(
      /Blocked.*Job migrate is protected/,
    );
    expect(
      within(dialog())
        .getAllByRole('button')
        .map(one => one.textContent),
    ).toEqual(['Close', 'Plan again']);
    expect(dialog().querySelector('input, form')).toBeNull();
  });

  it.each([
    [403, /not available.*Annotate the namespace/],
    [500, /No plan could be made.*Annotate the namespace/],
  ])('explains a %d from planning', async (status, text) => {
    await openPlan({
      createPlan: failingWith(refusal(status, 'Annotate the namespace.')),
    });
    expect(screen.getByRole('alert')).toHaveTextContent(text);
    expect(field()).toBeNull();
  });

  it('starts only with the right name and every unknown effect accepted', async () => {
    const { api, user } = await openPlan({
      createPlan: async () => plan({ unknownEffects: [hook] }),
    });
    await user.type(field()!, 'migrate{Enter}');
    expect(field()).toHaveAccessibleDescription(
      'Acknowledge 1 unknown effect above.',
    );
    await user.click(screen.getByRole('checkbox', { name: /Job\/cleanup/ }));
    await user.type(field()!, '{Backspace}{Enter}');
    expect(field()).toHaveAccessibleDescription('That is not the name.');
    expect(button('Purge')).toBeDisabled();
    expect(api.startOperation).not.toHaveBeenCalled();

    await user.type(field()!, 'e{Enter}');
    expect(api.startOperation).toHaveBeenCalledWith({
      planId: 'plan-1',
      confirmation: 'migrate',
      acknowledged: ['Job/cleanup'],
    });
    expect(screen.getByTestId('query')).toHaveTextContent(
      '?operation=operation-1',
    );
    expect(dialog()).toHaveTextContent('Step 2 of 3');
  });

  it('sends one request for a double click', async () => {
    const { api, user } = await openPlan({
      startOperation: jest.fn(() => new Promise(() => {})),
    });
    await user.type(field()!, 'migrate');
    await user.dblClick(button('Purge'));
    expect(button('Starting…')).toHaveFocus();
    expect(api.startOperation).toHaveBeenCalledTimes(1);
  });

  it('shows a changed plan, and asks for everything again', async () => {
    const changed = plan({
      id: 'plan-2',
      unknownEffects: [hook],
      removes: [migrate, ref('Pod', 'late')],
    });
    const startOperation = jest
      .fn()
      .mockRejectedValueOnce(new PlanChangedError(changed))
      .mockResolvedValue(operation());
    const { user, confirm } = await openPlan({
      createPlan: async () => plan({ unknownEffects: [hook] }),
      startOperation,
    });
    await user.click(screen.getByRole('checkbox'));
    await confirm();
    expect(screen.getByRole('alert')).toHaveTextContent(
      /The plan has changed.*now also removes Pod late/,
    );
    expect(field()).toHaveValue('');
    expect(screen.getByRole('checkbox')).not.toBeChecked();

    await user.click(screen.getByRole('checkbox'));
    await confirm();
    expect(startOperation.mock.calls.map(([{ planId }]) => planId)).toEqual([
      'plan-1',
      'plan-2',
    ]);
  });

  it('withdraws a plan when it expires, and makes a new one on request', async () => {
    const { api, user } = await openPlan({
      createPlan: jest.fn(async () => plan({ expiresAt: minutesAgo(-0.5) })),
    });
    await user.type(field()!, 'migrate');
    await pass(29_000);
    expect(field()).toHaveValue('migrate');
    await pass(1000);
    expect(screen.getByRole('alert')).toHaveTextContent('has expired');
    expect(field()).toBeNull();
    await user.click(button('Plan again'));
    expect(api.createPlan).toHaveBeenCalledTimes(2);
    expect(field()).toHaveValue('');
  });

  it("leaves expiry to the backend when the browser's clock is ahead", async () => {
    const { confirm } = await openPlan({
      createPlan: async () => plan({ expiresAt: minutesAgo(60) }),
      startOperation: failingWith(refusal(410, 'Expired')),
    });
    await pass(1000);
    await confirm();
    expect(screen.getByRole('alert')).toHaveTextContent('has expired');
  });

  it('leads to the operation that someone else started first', async () => {
    const { api, user, confirm } = await openPlan({
      startOperation: failingWith(
        refusal(409, 'Busy', { operationId: 'theirs' }),
      ),
    });
    await confirm();
    expect(screen.getByRole('alert')).toHaveTextContent('already running');
    await user.click(button('Show its progress'));
    expect(api.getOperation).toHaveBeenCalledWith('theirs');
  });

  it('asks for no confirmation while an operation runs on the target', async () => {
    await openPlan({ listOperations: async () => ({ items: [operation()] }) });
    expect(screen.getByRole('alert')).toHaveTextContent('already running');
    expect(field()).toBeNull();
  });

  it('keeps the confirmation when the request fails', async () => {
    const startOperation = jest
      .fn()
      .mockRejectedValueOnce(new Error('Failed to fetch'))
      .mockResolvedValue(operation());
    const { user, confirm } = await openPlan({ startOperation });
    await confirm();
    expect(screen.getByRole('alert')).toHaveTextContent('Failed to fetch');
    await user.click(button('Purge'));
    expect(dialog()).toHaveTextContent('Step 2 of 3');
  });
});
