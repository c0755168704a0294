import { screen, within } from '@testing-library/react';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { finding, minutesAgo, ref } from '../../__testUtils__/answers';
import { decommission, SHOP, step } from '../../__testUtils__/deletion';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';

const open = (overrides?: Partial<Operation>) =>
  renderActions(
    { getOperation: async () => decommission(overrides) },
    { address: '/?operation=operation-1' },
  );
const items = (name: string) =>
  within(screen.getByRole('list', { name }))
    .getAllByRole('listitem')
    .map(item => item.textContent);

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('a decommission’s progress', () => {
  it('shows the phases, and the members with the most pressing first', async () => {
    await open({
      members: [
        { ref: ref('Pod', 'web'), state: 'gone' },
        {
          ref: ref('Secret', '<i>key</i>'),
          state: 'blocked',
          waitsFor: 'A finalizer.',
        },
        { ref: ref('Job', 'train'), state: 'came-back' },
      ],
    });
    expect(items('Phases')).toEqual([
      'Pause Done',
      'Retain data Not needed',
      'Teardown Not needed',
      'Git Not needed',
      'Remove Running',
      'Verify Not started',
    ]);
    expect(items('Members')).toEqual([
      'Job train in shopCame back',
      'Secret <i>key</i> in shopBlockedA finalizer.',
      'Pod web in shopGone',
    ]);
  });

  it('gives a failed teardown’s cause, and counts down to the next attempt', async () => {
    const attempt = {
      state: 'failed',
      detail: 'It exited with 3.',
      at: minutesAgo(1),
    } as const;
    const attempts = [
      { ...attempt, number: 1, retryAt: minutesAgo(1) },
      {
        ...attempt,
        number: 2,
        state: 'image-missing',
        detail: 'No `tool:9`.',
        retryAt: minutesAgo(-0.5),
      } as const,
    ];
    await open({ steps: [step('teardown', 'running', { attempts })] });
    expect(items('Teardown attempts')).toEqual([
      expect.stringMatching(
        /^Attempt 2Image missingNo tool:9.*next attempt in \d+ seconds$/,
      ),
      'Attempt 1FailedIt exited with 3.1 minute ago',
    ]);
    await pass(31_000);
    expect(dialog()).toHaveTextContent('next attempt is due');
  });

  it.each([
    ['pending', 'running', false],
    ['running', 'done', true],
  ] as const)(
    'with a Git step that is %s, says whether to merge',
    async (git, before, isAwaited) => {
      await open({
        steps: [
          step('retain', before),
          step('git', git, { why: 'Remove it from `apps/shop`.' }),
        ],
        warnings: [{ code: 'shared-parent', message: 'Do not merge yet.' }],
      });
      const status = within(dialog()).getByRole('status').textContent;
      expect(/Waiting for a change in Git.*apps\/shop/.test(status!)).toBe(
        isAwaited,
      );
      expect(screen.queryByText('Do not merge yet.') === null).toBe(isAwaited);
    },
  );

  it('offers the action that would clear a blockage, and comes back from its plan', async () => {
    const target = ref('PersistentVolumeClaim', 'models');
    const { api, user } = await open({
      findings: [finding({ actions: [{ action: 'release-claim', target }] })],
    });
    await user.click(button('Release claim: models'));
    expect(api.createPlan).toHaveBeenCalledWith({
      entityRef: SHOP,
      cluster: 'east',
      action: 'release-claim',
      target,
    });
    expect(dialog()).toHaveAccessibleName('Release claim models');
    await user.click(button('Close'));
    expect(dialog()).toHaveAccessibleName('Decommission shop');
  });

  it('says what cancelling restores before it cancels', async () => {
    const { api, user } = await open();
    await user.click(button('Cancel operation'));
    expect(dialog()).toHaveTextContent(
      'restores the sync, schedules and autoscalers',
    );
    expect(api.cancelOperation).not.toHaveBeenCalled();
    await user.click(button('Yes, cancel it'));
    expect(api.cancelOperation).toHaveBeenCalledWith('operation-1');
  });
});
