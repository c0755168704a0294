import { screen, within } from '@testing-library/react';
import { answer, finding, minutesAgo } from '../../__testUtils__/answers';
import { refusal } from '../../__testUtils__/backend';
import { operation } from '../../__testUtils__/plans';
import {
  button,
  dialog,
  pass,
  renderActions,
} from '../../__testUtils__/renderActions';
import { operationsReader } from '../../actions/operationsReader';

const occurrence = (minutes: number, overrides = {}) => ({
  id: `f${minutes}`,
  cluster: 'east',
  code: 'job.failed',
  severity: 'critical' as const,
  summary: `Job \`j${minutes}\` failed. More.`,
  firstSeenAt: minutesAgo(minutes),
  lastSeenAt: minutesAgo(1),
  recurrences: 0,
  ...overrides,
});
const ended = (minutes: number) =>
  operation({
    id: `o${minutes}`,
    state: 'succeeded',
    startedAt: minutesAgo(minutes),
  });
const history = (...items) => ({
  getFindingHistory: async () => ({ items, maySilence: true }),
});
const card = (name: string) => screen.getByRole('region', { name });
const entries = () => [...card('Timeline').querySelectorAll('li')];

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

describe('the timeline', () => {
  it('puts an operation between the opening and the end of a finding', async () => {
    await renderActions({
      ...history(
        occurrence(5, { recurrences: 1 }),
        occurrence(30, {
          resolvedAt: minutesAgo(10),
          lastSeenAt: minutesAgo(11),
        }),
      ),
      listOperations: async () => ({ items: [ended(20)] }),
    });
    expect(entries().map(entry => entry.textContent)).toEqual(
      [
        /Came back · Job j5 failed.Critical.*still open.*open 1 time before/,
        /Resolved.*opened 30 minutes ago · last seen 11 minutes ago/,
        /Succeeded · Purge Job migrate/,
        /First seen · Job j30 failed.Critical · job.failed$/,
      ].map(pattern => expect.stringMatching(pattern)),
    );
  });

  it('puts an operation’s outcome above what happened while it ran', async () => {
    await renderActions({
      ...history(...[5, 6, 7, 8, 9, 10].map(minutes => occurrence(minutes))),
      listOperations: async () => ({
        items: [{ ...ended(20), endedAt: minutesAgo(2) }],
      }),
    });
    expect(entries()[0]).toHaveTextContent('Succeeded · Purge Job migrate');
  });

  it('holds back older operations until the findings before them are loaded', async () => {
    const { user } = await renderActions({
      getFindingHistory: async (_, page) =>
        page?.cursor
          ? { items: [occurrence(20)], maySilence: true }
          : { items: [occurrence(10)], maySilence: true, nextCursor: 'next' },
      listOperations: async () => ({ items: [ended(30)] }),
    });
    expect(entries()).toHaveLength(1);
    await user.click(button('Show more'));
    await pass(0);
    expect(card('Timeline')).toHaveTextContent(/j10.*j20.*Purge Job/);
    expect(entries()[1]).toHaveFocus();
    expect(card('Timeline')).not.toHaveTextContent('Show more');
  });

  it('keeps the operations when the findings cannot be read', async () => {
    await renderActions({
      getFindingHistory: async () =>
        Promise.reject(await refusal(500, 'Down.')),
      listOperations: async () => ({ items: [ended(1)] }),
    });
    expect(card('Timeline')).toHaveTextContent(
      /history of findings could not be readDown.*Purge Job/,
    );
  });

  it.each([
    ['succeeded', 1],
    ['running', 2],
  ] as const)(
    'with a %s operation on its second page, reads %d pages again',
    async (state, pages) => {
      const listOperations = jest.fn(async (_, { cursor }) =>
        cursor
          ? { items: [{ ...ended(2), state }] }
          : { items: [ended(1)], nextCursor: 'next' },
      );
      const read = operationsReader({
        kind: 'component',
        namespace: 'default',
        name: 'shop',
      });
      const first = await read({ listOperations });
      listOperations.mockClear();
      expect(await read({ listOperations })).toEqual(first);
      expect(first.items).toHaveLength(2);
      expect(listOperations).toHaveBeenCalledTimes(pages);
    },
  );
});

describe('a link to a finding', () => {
  it('opens one that would be folded and left out', async () => {
    const findings = Array.from({ length: 22 }, (_, n) =>
      finding({ id: `f${n}`, severity: 'info', advice: `Advice ${n}.` }),
    );
    await renderActions(
      {},
      { health: answer({ findings }), address: '/?finding=f21' },
    );
    expect(document.activeElement?.tagName).toBe('ARTICLE');
    expect(document.activeElement).toHaveTextContent('Advice 21.');
  });

  it.each([
    [
      [occurrence(9, { resolvedAt: minutesAgo(3) })],
      'was resolved 3 minutes ago',
    ],
    [[occurrence(9)], 'is not known to be resolved'],
    [[occurrence(8)], 'is not open'],
  ])('says what became of one that has gone (%#)', async (items, text) => {
    await renderActions(history(...items), { address: '/?finding=f9' });
    expect(card('Health')).toHaveTextContent(text);
  });
});

it('keeps the form of a silence that the backend refuses', async () => {
  const silenceFinding = jest.fn(async () =>
    Promise.reject(await refusal(400, 'That is too long.')),
  );
  const { user } = await renderActions({ silenceFinding });
  await user.click(button('Silence: job.failed'));
  await user.type(screen.getByLabelText('Reason'), ' Known ');
  await user.click(button('Silence'));
  expect(silenceFinding).toHaveBeenCalledWith(
    expect.objectContaining({ name: 'shop' }),
    {
      cluster: 'east',
      findingId: 'migrate',
      reason: 'Known',
      until: expect.any(String),
    },
  );
  expect(within(dialog()).getByRole('alert')).toHaveTextContent(
    'That is too long.',
  );
  expect(screen.getByLabelText('Reason')).toHaveValue(' Known ');
});
