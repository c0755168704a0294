import { screen, within } from '@testing-library/react';
import { finding, minutesAgo } from '../../__testUtils__/answers';
import { refusal } from '../../__testUtils__/backend';
import { migrate, operation } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';
import { MIN_GAP_MS } from '../../api/LiveQuery';

const open = (methods?: Parameters<typeof renderActions>[0]) =>
  renderActions(methods, { address: '/?operation=operation-1' });
const status = () => within(dialog()).getByRole('status');
const card = (name: string) => screen.queryByRole('region', { name });

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('an operation', () => {
  it('opens from the address, and is followed to its end', async () => {
    const getOperation = jest
      .fn()
      .mockResolvedValueOnce(operation())
      .mockResolvedValue(
        operation({ state: 'succeeded', outcome: 'It is gone.' }),
      );
    const { user } = await open({ getOperation });
    expect(status()).toHaveTextContent('Step 2 of 3: Wait for it.');
    expect(screen.getByRole('list', { name: 'Steps' })).toHaveTextContent(
      /Delete it.Done.*Pod migrate-x7 remains.Running.*Verify.Not started/,
    );

    await pass(MIN_GAP_MS + 10);
    expect(status()).toHaveTextContent('SucceededIt is gone.');
    expect(screen.queryByRole('button', { name: /Cancel/ })).toBeNull();
    await pass(2 * MIN_GAP_MS);
    expect(getOperation).toHaveBeenCalledTimes(2);

    await user.click(button('Close'));
    expect(screen.queryByRole('dialog')).toBeNull();
    expect(screen.getByTestId('query')).toBeEmptyDOMElement();
    expect(document.body).not.toHaveFocus();
  });

  it('of another entity is not shown over this one’s page', async () => {
    await open({
      getOperation: async () =>
        operation({ entityRef: 'component:default/ledger' }),
    });
    expect(dialog()).not.toHaveTextContent('Delete it.');
    expect(screen.queryByRole('button', { name: /Cancel/ })).toBeNull();
    expect(within(dialog()).getByRole('link')).toHaveAttribute(
      'href',
      expect.stringMatching(/\/ledger\/health\?operation=operation-1$/),
    );
  });

  it('whose outcome nobody saw is not called failed', async () => {
    await open({
      getOperation: async () =>
        operation({ state: 'unknown', outcome: 'It was removed.' }),
    });
    expect(status()).toHaveTextContent(/^Outcome unknownIt was removed/);
  });

  it('shows the findings and saved logs of a failure, as text', async () => {
    const tail = '<script>alert(1)</script>';
    const logs = [
      { pod: 'migrate-x7', container: 'main', tail },
      { pod: 'migrate-x7', container: 'init', error: 'forbidden' },
    ];
    const { user } = await open({
      getOperation: async () =>
        operation({
          state: 'failed',
          outcome: 'It failed again.',
          findings: [finding()],
          saved: [{ ref: migrate, summary: 'Exit code 3.', logs }],
        }),
    });
    expect(dialog()).toHaveTextContent(
      /FailedIt failed again.*What went wrong.*exited with code 3.*could not be read: forbidden/,
    );
    await user.click(screen.getByText(/^Log of container main/));
    expect(screen.getByText(tail)).toBeVisible();
  });

  it('offers the way out of what it left undone, for the whole entity', async () => {
    const unfinished = finding({
      code: 'operation.unfinished',
      actions: [{ action: 'decommission', target: migrate }],
    });
    const { api, user } = await open({
      getOperation: async () =>
        operation({ state: 'cancelled', findings: [unfinished] }),
    });
    await user.click(
      within(dialog()).getByRole('button', { name: 'Decommission' }),
    );
    expect(api.createPlan.mock.calls[0][0]).toEqual({
      entityRef: 'component:default/shop',
      cluster: expect.any(String),
      action: 'decommission',
    });
  });

  it('is cancelled only after a second question', async () => {
    const { api, user } = await open();
    await user.dblClick(button('Cancel operation'));
    await user.click(button('Cancel operation'));
    expect(api.cancelOperation).not.toHaveBeenCalled();
    await user.click(button('Yes, cancel it'));
    expect(api.cancelOperation).toHaveBeenCalledWith('operation-1');
    expect(button('Cancelling…')).toHaveFocus();
  });

  it('says when cancelling was refused', async () => {
    const { user } = await open({
      cancelOperation: async () =>
        Promise.reject(await refusal(409, 'Too late.')),
    });
    await user.click(button('Cancel operation'));
    await user.click(button('Yes, cancel it'));
    expect(screen.getByRole('alert')).toHaveTextContent(
      'It was not cancelledToo late.',
    );
  });

  it('says why it cannot be cancelled', async () => {
    await open({
      getOperation: async () =>
        operation({ notCancellable: 'The release would be lost.' }),
    });
    expect(dialog()).toHaveTextContent('The release would be lost.');
    expect(screen.queryByRole('button', { name: /Cancel/ })).toBeNull();
  });

  it('is marked out of date while the backend is away', async () => {
    await open({
      getOperation: jest
        .fn()
        .mockResolvedValueOnce(operation())
        .mockRejectedValue(new Error('Offline')),
    });
    await pass(MIN_GAP_MS + 10);
    expect(dialog()).toHaveTextContent(/out of date.*Offline.*Step 2 of 3/);
  });

  it('says so when the address names none', async () => {
    await open({
      getOperation: async () =>
        Promise.reject(await refusal(404, 'No such operation.')),
    });
    expect(screen.getByRole('alert')).toHaveTextContent('No such operation.');
  });
});

describe('the tab', () => {
  it('shows a running operation without being asked', async () => {
    const { user } = await renderActions({
      listOperations: async () => ({ items: [operation()] }),
    });
    expect(card('In progress')).toHaveTextContent(
      /Purge Job migrate.*Step 2 of 3/,
    );
    await user.click(button('Show progress'));
    expect(status()).toHaveTextContent('Running');
  });

  it('lists who did what, on whichever page it is', async () => {
    const cancelled = operation({
      state: 'cancelled',
      cancelledBy: 'user:default/guest',
      startedBy: 'external:cleanup',
    });
    const older = operation({
      id: 'older',
      state: 'failed',
      action: 'rerun-job',
      startedAt: minutesAgo(5),
    });
    await renderActions({
      listOperations: async (_, page) =>
        page?.cursor === 'next'
          ? { items: [older] }
          : { items: [cancelled], nextCursor: 'next' },
    });
    expect(card('Timeline')).toHaveTextContent(
      /Cancelled · Purge Job migrate.*started by external:cleanup.*cancelled by guest.*Failed · Rerun Job migrate/,
    );
    expect(card('In progress')).toBeNull();
  });

  it.each([
    [403, undefined],
    [500, expect.stringContaining('could not be read')],
  ])('handles a %d for the history', async (code, text) => {
    await renderActions({
      listOperations: async () => Promise.reject(await refusal(code, 'No.')),
    });
    expect(card('Timeline')?.textContent).toEqual(text);
  });
});
