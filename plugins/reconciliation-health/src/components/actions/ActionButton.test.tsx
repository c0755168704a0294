import { screen, within } from '@testing-library/react';
import { answer, cluster, finding, ref } from '../../__testUtils__/answers';
import { migrate } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  renderActions,
} from '../../__testUtils__/renderActions';

const labelsIn = (element: HTMLElement) =>
  within(element)
    .getAllByRole('button')
    .map(one => one.getAttribute('aria-label'));

describe('offered actions', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('puts retry before uninstall', async () => {
    const target = ref('HelmRelease', 'web');
    const actions = [
      { action: 'uninstall-release' as const, target },
      { action: 'retry-release' as const, target },
    ];
    await renderActions(
      {},
      { health: answer({ findings: [finding({ actions })] }) },
    );
    expect(labelsIn(screen.getByRole('group', { name: 'Actions' }))).toEqual([
      'Retry: web',
      'Uninstall and reinstall: web',
      'Silence: job.failed',
    ]);
  });

  it('offers Job actions on finished Jobs only, and sends the UID', async () => {
    const counts = { detail: '', succeeded: 0, failed: 0 };
    const jobs = [
      { ...counts, ref: migrate, phase: 'failed' as const },
      { ...counts, ref: ref('Job', 'seed'), phase: 'failing' as const },
    ];
    const { api, user } = await renderActions(
      {},
      { health: answer({ clusters: [cluster({ jobs })] }) },
    );
    expect(labelsIn(screen.getByRole('region', { name: 'Jobs' }))).toEqual([
      'Purge all finished',
      'Run again: migrate',
      'Purge: migrate',
    ]);

    const through = { entityRef: 'component:default/shop', cluster: 'east' };
    await user.click(button('Run again: migrate'));
    expect(api.createPlan).toHaveBeenLastCalledWith({
      ...through,
      action: 'rerun-job',
      target: migrate,
    });
    await user.keyboard('{Escape}');
    expect(button('Run again: migrate')).toHaveFocus();

    await user.click(button('Purge all finished'));
    expect(api.createPlan).toHaveBeenLastCalledWith({
      ...through,
      action: 'purge-job',
    });
    expect(dialog()).toHaveAccessibleName('Purge all finished Jobs');
  });

  it('says why an action is not available, and asks for no plan', async () => {
    const unavailable = {
      reason: 'Actions are off.',
      remedy: 'List the cluster.',
    };
    const { api, user } = await renderActions({
      getActionAvailability: async () => ({
        items: [{ cluster: 'east', action: 'purge-job', unavailable }],
      }),
    });
    expect(
      screen.getByRole('article', { name: 'job.failed' }),
    ).toHaveTextContent('Actions are off. List the cluster.');
    await user.click(button('Purge: migrate (not available)'));
    expect(dialog()).toHaveTextContent(
      /Actions are off.*What would enable it.*List the cluster/,
    );
    expect(api.createPlan).not.toHaveBeenCalled();
  });

  it('leaves it to planning when the availability cannot be read', async () => {
    const { user } = await renderActions({
      getActionAvailability: () => Promise.reject(new Error('Offline')),
    });
    await user.click(button('Purge: migrate'));
    expect(dialog()).toHaveTextContent('Delete Job migrate.');
  });
});
