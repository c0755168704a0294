import { screen, within } from '@testing-library/react';
import { allActions } from 'backstage-plugin-reconciliation-health-common';
import { answer, cluster, finding, ref } from '../../__testUtils__/answers';
import { migrate, plan } from '../../__testUtils__/plans';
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

  it('keeps the order in which a finding offers them', async () => {
    const target = ref('HelmRelease', 'web');
    const actions = [
      { action: 'retry-release' as const, target },
      { action: 'reconcile' as const, target },
      { action: 'uninstall-release' as const, target },
    ];
    await renderActions(
      {},
      { health: answer({ findings: [finding({ actions })] }) },
    );
    expect(labelsIn(screen.getByRole('group', { name: 'Actions' }))).toEqual([
      'Retry: web',
      'Reconcile: web',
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
    await user.click(button('Purge: migrate (not available)'));
    expect(dialog()).toHaveTextContent(
      /Actions are off.*What would enable it.*List the cluster/,
    );
    expect(api.createPlan).not.toHaveBeenCalled();
  });

  it('says once that they are another team’s, and whom to ask', async () => {
    const unavailable = {
      reason: 'You may not act on it.',
      remedy: 'Change the policy.',
    };
    await renderActions({
      getActionAvailability: async () => ({
        items: allActions.map(action => ({
          cluster: 'east',
          action,
          unavailable,
        })),
        refusals: [{ ...unavailable, ask: ['group:default/team-b'] }],
      }),
    });
    expect(screen.getAllByText(/You may not act on it/)).toHaveLength(1);
    expect(screen.getByRole('note')).toHaveTextContent(
      'You may not act on it. Ask team-b to act. Change the policy.',
    );
  });

  it('takes a click for a plan that removes nothing', async () => {
    const { api, user } = await renderActions({
      createPlan: async () =>
        plan({ action: 'restart', removes: [], confirmsByClick: true }),
    });
    await user.click(button('Purge: migrate'));
    expect(within(dialog()).queryByRole('textbox')).toBeNull();
    expect(api.startOperation).not.toHaveBeenCalled();
    await user.click(button('Restart'));
    expect(api.startOperation).toHaveBeenCalledTimes(1);
  });

  it('leaves it to planning when the availability cannot be read', async () => {
    const { user } = await renderActions({
      getActionAvailability: () => Promise.reject(new Error('Offline')),
    });
    await user.click(button('Purge: migrate'));
    expect(dialog()).toHaveTextContent('Delete Job migrate.');
  });
});
