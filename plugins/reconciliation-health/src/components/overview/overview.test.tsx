import {
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeSignals, refusal } from '../../__testUtils__/backend';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import {
  EntityReconciliationHealthRollUpCard,
  ReconciliationHealthPage,
} from '../../legacyPlugin';
import { parseAddress } from '../../overview/parseAddress';
import { overviewRouteRef } from '../../routing/routes';

const at = '2026-01-01T10:00:00Z';
const shop = {
  entityRef: 'component:default/shop',
  health: 'healthy',
  clusters: [{ name: 'eu', stale: false }],
  findingCount: 0,
};
const overview = {
  items: [shop],
  totals: {
    entities: 1,
    byHealth: {
      healthy: 1,
      degraded: 0,
      deleting: 0,
      unknown: 0,
      progressing: 0,
      suspended: 0,
    },
  },
};
const eu = { name: 'eu', observedAt: at, stale: false, scannable: true };
const slow = { timeout: 15_000 };

async function render(element, methods, address = '/', routes = {}) {
  const signals = fakeSignals();
  const api = {
    getOverview: async () => overview,
    getOverviewFacets: async () => ({
      owner: [],
      system: [],
      cluster: [],
      code: [],
    }),
    getOverviewTrend: async () => ({ points: [] }),
    listCauses: async () => ({ items: [], total: 0 }),
    listClusters: async () => ({ items: [eu] }),
    ...methods,
  };
  await renderInTestApp(
    <TestApiProvider
      apis={[
        [reconciliationHealthApiRef, api],
        [signalApiRef, signals.api],
      ]}
    >
      {element}
    </TestApiProvider>,
    {
      routeEntries: [address],
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
        ...routes,
      },
    },
  );
  return signals;
}

// The test app would refuse a routable extension that it finds outside a route.
const Page = () => <ReconciliationHealthPage />;

const renderPage = (methods, query = '') =>
  render(<Page />, methods, `/${query}`, {
    '/overview': overviewRouteRef,
  });

describe('the address', () => {
  it.each([
    ['view=everything', 'view'],
    ['health=Healthy', 'health'],
    ['mine=1', 'mine'],
    ['sort=constructor', 'sort'],
    ['order=up', 'order'],
    ['days=-1', 'days'],
    ['cause=xyz', 'cause'],
    [`text=${'x'.repeat(201)}`, 'text'],
  ])('refuses %.20s', (query, name) => {
    expect(parseAddress(new URLSearchParams(query)).problems).toMatchObject([
      { name },
    ]);
  });

  it('ignores what is empty, repeated or not its own', () => {
    const { filter, problems } = parseAddress(
      new URLSearchParams('owner=a&owner=b&owner=a&health=&mine=false&utm=x'),
    );
    expect(problems).toEqual([]);
    expect(filter).toEqual({ owner: ['a', 'b'] });
  });
});

describe('the overview in a legacy app', () => {
  it('says where the trend leaves older history out', async () => {
    await renderPage({
      getOverviewTrend: async () => ({
        completeSince: at,
        points: [{ at, critical: 0, warning: 1 }],
      }),
    });
    expect(
      await screen.findByText(
        /What ended before .*2026.* is left out/,
        {},
        slow,
      ),
    ).toBeInTheDocument();
    expect(screen.queryByText('No earlier history')).toBeNull();
  }, 30_000);

  it('stops saying healthy when a refresh fails', async () => {
    const getOverview = jest.fn().mockResolvedValue(overview);
    const signals = await renderPage({ getOverview });
    const table = within(await screen.findByRole('table', {}, slow));
    expect(table.getByText('Healthy')).toBeVisible();
    expect(getOverview).toHaveBeenCalledTimes(1);

    getOverview.mockRejectedValue(new Error('No route to the backend'));
    act(() => signals.send());
    expect(
      await table.findByText('Last seen: Healthy', {}, slow),
    ).toBeVisible();
    expect(screen.getAllByText('No route to the backend')).toHaveLength(2);
  });

  it('does not call a list empty that it could not read', async () => {
    const error = await refusal(503, 'The catalog is down');
    const fail = () => Promise.reject(error);
    await renderPage(
      { getOverview: fail, listCauses: fail },
      '?view=deletions',
    );
    expect(
      await screen.findAllByText('The catalog is down', {}, slow),
    ).toHaveLength(3);
    expect(screen.queryByText(/was found/)).toBeNull();
  });

  it('warns beside an empty list that a cluster was not read', async () => {
    const listClusters = async () => ({ items: [{ ...eu, stale: true }] });
    await renderPage({ listClusters }, '?view=causes');
    expect(
      await screen.findByText('Cluster eu has no recent scan', {}, slow),
    ).toBeVisible();
  });

  it('lists a zombie once, with a way to each of its components', async () => {
    const zombie = {
      key: 'ab',
      id: 'a/b&c',
      code: 'zombie.workload',
      severity: 'warning',
      summary: 'It outlived its owner.',
      cluster: 'eu',
      since: at,
      entities: [shop],
      entityCount: 40,
    };
    const listCauses = async ({ code, scope }) => ({
      items: code?.[0] === 'zombie.*' && !scope ? [zombie] : [],
    });
    await renderPage({ listCauses }, '?view=deletions');
    const item = within(
      await screen.findByRole('article', { name: zombie.code }, slow),
    );
    expect(item.getByText('shop')).toHaveAttribute(
      'href',
      '/catalog/default/component/shop/health?finding=a%2Fb%26c&cluster=eu',
    );
    expect(item.getByText('Affects 40 components')).toHaveAttribute(
      'href',
      '/?cause=ab',
    );
    expect(item.getByText('and 39 more')).toBeVisible();
  });

  it('reads out the trend’s points by keyboard', async () => {
    const points = [
      { at, critical: 4, warning: 1 },
      { at, critical: 0, warning: 2 },
    ];
    await renderPage({ getOverviewTrend: async () => ({ points }) });
    const chart = await screen.findByRole('slider', {}, slow);
    expect(chart.getAttribute('aria-valuetext')).toMatch(
      '0 critical, 2 warning',
    );
    act(() => chart.focus());
    await userEvent.keyboard('{ArrowLeft}{ArrowLeft}');
    expect(chart.getAttribute('aria-valuetext')).toMatch(
      '4 critical, 1 warning',
    );
  });

  it('is filtered by keyboard, and keeps what is typed through a live update', async () => {
    const getOverview = jest.fn().mockResolvedValue(overview);
    const getOverviewFacets = jest
      .fn()
      .mockResolvedValue({ cluster: ['eu', 'us-east', 'us-west'] });
    const signals = await renderPage(
      { getOverview, getOverviewFacets },
      '?cluster=gone',
    );
    await screen.findByRole('table', {}, slow);
    const cluster = screen.getByRole('combobox', { name: 'Cluster' });
    act(() => cluster.focus());
    await userEvent.keyboard('us-');
    getOverviewFacets.mockResolvedValue({ cluster: ['eu', 'us-north'] });
    act(() => signals.send());
    await screen.findByText('us-north', {}, slow);
    expect(cluster).toHaveValue('us-');
    expect(cluster).toHaveAttribute('aria-expanded', 'true');

    await userEvent.keyboard('{Enter}{Escape}');
    expect(cluster).toHaveAccessibleDescription('gone us-north');
    expect(getOverview).toHaveBeenLastCalledWith(
      expect.objectContaining({ cluster: ['gone', 'us-north'] }),
    );
    await userEvent.keyboard('{Backspace}');
    expect(cluster).toHaveAccessibleDescription('gone');
  }, 30_000);

  it('changes its period, and its view by the arrow keys', async () => {
    const getOverviewTrend = jest.fn().mockResolvedValue({ points: [] });
    await renderPage({ getOverviewTrend });
    await userEvent.selectOptions(
      await screen.findByLabelText('Period', {}, slow),
      'Last 30 days',
    );
    expect(getOverviewTrend).toHaveBeenLastCalledWith(
      expect.objectContaining({ days: 30 }),
    );

    act(() => screen.getByRole('tab', { name: 'Components' }).focus());
    await userEvent.keyboard('{ArrowRight}{ArrowRight}');
    expect(screen.getByRole('tabpanel')).toHaveAccessibleName('Causes');
  }, 30_000);

  it('rolls up a system in an app without the page', async () => {
    const getOverview = jest.fn().mockResolvedValue(overview);
    await render(
      <EntityProvider
        entity={{
          apiVersion: 'v1',
          kind: 'System',
          metadata: { name: 'Retail' },
        }}
      >
        <EntityReconciliationHealthRollUpCard />
      </EntityProvider>,
      { getOverview },
    );
    expect(await screen.findByText('Healthy', {}, slow)).toHaveTextContent(
      '1 Healthy',
    );
    expect(getOverview).toHaveBeenCalledWith({
      system: ['system:default/retail'],
      limit: 3,
    });
    expect(screen.queryByRole('link')).toBeNull();
  });
});

describe('the set-up', () => {
  const blindSpots = [
    { kind: 'Job', reason: 'Not allowed to list jobs.' },
    { kind: 'Pod', reason: 'Rule mine failed on Pod/a/b: no.' },
  ];
  const listClusters = async () => ({
    items: [{ ...eu, stale: true, error: 'No answer.', blindSpots }],
  });
  const refuse = async () => {
    throw await refusal(403, 'It is for `admins`.');
  };

  it('takes a cluster’s errors and gaps off the Clusters tab, except a rule’s', async () => {
    const getSetup = async () => ({ clusterNames: [] });
    await renderPage({ listClusters, getSetup }, '?view=clusters');
    expect(
      await screen.findByRole('link', { name: 'Check the set-up' }, slow),
    ).toHaveAttribute('href', '/overview?view=setup');
    expect(screen.getByText(/Rule mine failed/)).toBeInTheDocument();
    expect(screen.queryByText(/No answer|Not allowed/)).toBeNull();
  });

  it('leaves them there for a user who may not open it', async () => {
    await renderPage({ listClusters, getSetup: refuse }, '?view=clusters');
    expect(await screen.findByText('No answer.', {}, slow)).toBeInTheDocument();
    expect(screen.getByText(/Not allowed to list jobs/)).toBeInTheDocument();
    expect(screen.queryByText('Check the set-up')).toBeNull();
  });

  it('tells that user whom it is for', async () => {
    await renderPage({ getSetup: refuse }, '?view=setup');
    await screen.findByText('You may not see the set-up', {}, slow);
    expect(screen.getByText('admins')).toBeInTheDocument();
  });
});
