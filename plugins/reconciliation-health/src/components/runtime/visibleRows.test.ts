import fc from 'fast-check';
import { ref } from '../../__testUtils__/answers';
import { ROWS_PER_STEP, visibleRows } from './visibleRows';

const untouched = { open: {}, shown: {} };
const object = (kind, name, parent?, more = {}) => ({
  ref: ref(kind, name),
  parent,
  health: 'healthy',
  ...more,
});
const failing = { inFailingChain: true };
const drawn = rows =>
  rows.map(
    row =>
      `${' '.repeat(row.level - 1)}${
        row.object?.ref.name ?? `${row.more} more`
      }`,
  );

const shop = [
  object('Application', 'shop', undefined, failing),
  object('Deployment', 'api', 0, failing),
  object('Pod', 'api-1', 1, failing),
  object('Deployment', 'web', 0, { images: ['nginx:1'] }),
  object('Pod', 'web-1', 3),
];
const [, api, , web] = visibleRows(shop, untouched).map(({ id }) => id);

it.each([
  ['the failing chain', {}, '', ['shop', ' api', '  api-1', ' web']],
  [
    'what the user has opened and folded',
    { [api]: false, [web]: true },
    '',
    ['shop', ' api', ' web', '  web-1'],
  ],
  ['the way to a name', {}, ' WEB-1', ['shop', ' web', '  web-1']],
  ['the way to an image', {}, 'nginx', ['shop', ' web']],
  ['nothing without a match', {}, '.*', []],
])('shows %s', (_, open, search, rows) => {
  expect(drawn(visibleRows(shop, { open, shown: {} }, search))).toEqual(rows);
});

it('shows a few of 2,000 siblings, and counts the rest', () => {
  const many = [
    object('DaemonSet', 'agent'),
    ...Array.from({ length: 2000 }, (_, index) =>
      object('Pod', `agent-${index}`, 0),
    ),
  ];
  const rows = drawn(visibleRows(many, untouched));
  expect(rows).toHaveLength(ROWS_PER_STEP + 2);
  expect(rows.at(-1)).toBe(` ${2000 - ROWS_PER_STEP} more`);
  expect(drawn(visibleRows(many, untouched, 'agent-1999'))).toEqual([
    'agent',
    ' agent-1999',
  ]);
});

it('shows each object that fails, below its parent', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: ROWS_PER_STEP }),
      drafts => {
        const objects = drafts.map(([pick, inFailingChain], index) =>
          object(
            'Pod',
            `p${index}`,
            pick % (index + 1) === index ? undefined : pick % (index + 1),
            { inFailingChain },
          ),
        );
        const shown = visibleRows(objects, untouched).map(row => row.object);
        expect(shown).toEqual(
          expect.arrayContaining(objects.filter(one => one.inFailingChain)),
        );
        expect(
          shown.filter(
            (one, index) =>
              one.parent !== undefined &&
              !shown.slice(0, index).includes(objects[one.parent]),
          ),
        ).toEqual([]);
      },
    ),
    { seed: 15 },
  );
});
