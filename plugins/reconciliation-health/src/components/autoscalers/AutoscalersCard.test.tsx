import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { answer, cluster, minutesAgo, ref } from '../../__testUtils__/answers';
import { renderForEntity } from '../../__testUtils__/renderForEntity';
import { HealthTab } from '../HealthTab';

const state = (current?: string) => ({
  replicas: 3,
  minReplicas: 2,
  maxReplicas: 8,
  metrics: [{ name: 'cpu', current, target: '50%' }],
  conditions: [],
});
const summary = {
  ref: ref('HorizontalPodAutoscaler', 'web'),
  verdict: 'stable' as const,
  detail: 'It asks for 3 replicas.',
  state: state('40%'),
};
const history = [
  { at: minutesAgo(9), to: 3, by: 'unknown', state: state() },
  { at: minutesAgo(6), from: 3, to: 5, by: 'autoscaler', state: state('80%') },
  { at: minutesAgo(3), from: 5, to: 3, by: 'other', state: state('48%') },
];

const render = load =>
  renderForEntity(
    <HealthTab />,
    async () => answer({ clusters: [cluster({ autoscalers: [summary] })] }),
    { getEntityAutoscalers: load },
  );
const withHistory = changes => async () => ({
  items: [{ ...summary, cluster: 'east', history: changes }],
});

it('shows the state at the change that the keyboard chooses', async () => {
  await render(withHistory(history));
  const chart = await screen.findByRole('slider');
  const chosen = screen.getByRole('group', {
    name: 'State at the chosen change',
  });
  expect(chosen).toHaveTextContent(
    /5 to 3 replicas, not by the autoscaler.+cpu 48%/,
  );

  chart.focus();
  await userEvent.keyboard('{ArrowLeft}');
  expect(chosen).toHaveTextContent(
    /3 to 5 replicas, by the autoscaler.+cpu 80%, target 50%/,
  );
  await userEvent.keyboard('{ArrowLeft}{ArrowLeft}');
  expect(chosen).toHaveTextContent(/First seen with 3 replicas.+cpu unknown/);
  expect(chart.innerHTML).not.toContain('NaN');
  expect(
    within(screen.getByRole('table', { hidden: true })).getAllByRole('row', {
      hidden: true,
    }),
  ).toHaveLength(4);
});

it('draws no chart before the first change', async () => {
  await render(withHistory(history.slice(0, 1)));
  expect(await screen.findByText(/No change of replicas/)).toBeVisible();
  expect(screen.queryByRole('slider')).toBeNull();
});

it('keeps the verdict when the history cannot be loaded', async () => {
  await render(() => Promise.reject(new Error('The database is away')));
  expect(await screen.findByText('The database is away')).toBeVisible();
  expect(screen.getByText('Stable')).toBeVisible();
});
