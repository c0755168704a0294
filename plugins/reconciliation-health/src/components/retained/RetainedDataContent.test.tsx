import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { Route, Routes } from 'react-router-dom';
import { refusal } from '../../__testUtils__/backend';
import { decommission, retainedData, SHOP } from '../../__testUtils__/deletion';
import { plan } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';
import {
  type ReconciliationHealthApi,
  reconciliationHealthApiRef,
} from '../../api/reconciliationHealthApiRef';
import { RetainedDataPage } from '../../legacyPlugin';

const volume = retainedData();
const field = (name: string) => screen.getByRole('textbox', { name });

/** In a legacy app, and with no entity around it. */
async function renderPage(methods?: Partial<ReconciliationHealthApi>) {
  const api = {
    listRetainedData: async () => ({ items: [volume] }),
    listOwnOperations: async () => ({ items: [] }),
    createPlan: jest.fn(async ({ action }) => plan({ action })),
    ...methods,
  };
  await renderInTestApp(
    <TestApiProvider apis={[[reconciliationHealthApiRef, api]]}>
      <Routes>
        <Route path="/" element={<RetainedDataPage />} />
      </Routes>
    </TestApiProvider>,
    {
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
      },
    },
  );
  await screen.findByRole('region', { name: 'Data that you own' });
  await pass(0);
  return {
    api,
    user: userEvent.setup({ advanceTimers: jest.advanceTimersByTimeAsync }),
  };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('the retained data page', () => {
  it('gives the origin, size, age and reservation, page by page', async () => {
    const other = retainedData({
      origin: { namespace: 'shop', name: '<b>files</b>' },
      reservedFor: { namespace: 'next', name: 'files' },
      stale: true,
    });
    const { user } = await renderPage({
      listRetainedData: async query =>
        query?.cursor === 'more'
          ? { items: [other] }
          : { items: [volume], nextCursor: 'more' },
    });
    expect(screen.getByRole('table')).toHaveTextContent(
      /shop\/modelsPersistentVolume pv-1.*5Gi1 hour agoNobody/,
    );
    await user.click(button('Next page'));
    expect(screen.getByText('Page 2').closest(':focus')).not.toBeNull();
    expect(screen.getByRole('table')).toHaveTextContent(
      /shop\/<b>files<\/b>May be out of date.*next\/files/,
    );
  });

  it('reattaches to a valid namespace and name, without an entity', async () => {
    const { api, user } = await renderPage();
    await user.click(button('Reattach: pv-1'));
    await user.type(field('Namespace'), '_2');
    await user.click(button('Show the plan'));
    expect(field('Namespace')).toHaveFocus();
    expect(field('Namespace')).toHaveAccessibleDescription(/lower-case/);
    expect(api.createPlan).not.toHaveBeenCalled();

    await user.keyboard('{Backspace}{Backspace}-2');
    await user.click(button('Show the plan'));
    expect(api.createPlan).toHaveBeenCalledWith({
      cluster: 'east',
      action: 'reattach-data',
      target: volume.ref,
      options: { namespace: 'shop-2', name: 'models' },
    });
  });

  it('keeps what was typed when the plan refuses it, and names the data by its origin', async () => {
    const blockers = [{ code: 'name-reserved', message: 'It is reserved.' }];
    const { user } = await renderPage({
      createPlan: async ({ action }) => plan({ action, blockers }),
    });
    await user.click(button('Reattach: pv-1'));
    await user.type(field('Name'), '-2');
    await user.click(button('Show the plan'));
    expect(dialog()).toHaveAccessibleName('Reattach shop/models');
    await user.click(button('Choose another namespace or name'));
    expect(field('Name')).toHaveValue('models-2');
  });

  it('says that the claim which data is reserved for has another volume', async () => {
    await renderPage({
      listRetainedData: async () => ({
        items: [retainedData({ passedOverFor: 'pv-empty' })],
      }),
    });
    expect(screen.getByRole('table')).toHaveTextContent(
      /Not in use.*has the other volume pv-empty/,
    );
  });

  it('says that a purge destroys the data', async () => {
    const { user } = await renderPage();
    await user.click(button('Purge data: pv-1'));
    expect(dialog()).toHaveTextContent('This destroys the data for good');
    expect(button('Destroy data')).toBeDisabled();
  });

  it('says why an action is not available, and plans nothing', async () => {
    const unavailable = {
      'purge-data': { reason: 'Not allowed.', remedy: 'Ask.' },
    };
    const { api, user } = await renderPage({
      listRetainedData: async () => ({
        items: [retainedData({ unavailable })],
      }),
    });
    await user.click(button('Purge data: pv-1 (not available)'));
    expect(dialog()).toHaveTextContent('Not allowed.');
    expect(api.createPlan).not.toHaveBeenCalled();
  });

  it.each([
    [403, 'reconciliation-health.retained-data.read'],
    [500, 'could not be read'],
  ])('does not call the list empty after a %d', async (status, says) => {
    await renderPage({
      listRetainedData: async () =>
        Promise.reject(await refusal(status, 'No.')),
    });
    expect(document.body).toHaveTextContent(says);
    expect(document.body).not.toHaveTextContent('No retained data');
  });

  it('opens the record of one of the user’s operations', async () => {
    const record = decommission({
      state: 'succeeded',
      outcome: 'It is deleted.',
    });
    const { user } = await renderPage({
      listOwnOperations: async () => ({ items: [record] }),
      getOperation: async () => record,
    });
    await user.click(button('Details: Decommission shop'));
    expect(dialog()).toHaveTextContent('It is deleted.');
  });
});

describe('the Health tab', () => {
  it('lists the entity’s retained data, and acts on it without the entity', async () => {
    const { api, user } = await renderActions({
      listRetainedData: async query => ({
        items: query?.entityRef === SHOP ? [volume] : [],
      }),
    });
    expect(
      screen.getByRole('link', { name: 'All retained data' }),
    ).toHaveAttribute('href', '/retained-data');
    await user.click(button('Purge data: pv-1'));
    expect(api.createPlan).toHaveBeenCalledWith({
      cluster: 'east',
      action: 'purge-data',
      target: volume.ref,
    });
  });
});
