import {
  formatLabelSelector,
  matchesSelector,
  parseLabelSelector,
} from './labelSelector';

const labels = { app: 'shop', 'example.test/tier': 'web', size: '3' };

describe('label selectors', () => {
  it.each([
    ['app=shop', true],
    [' app == shop , example.test/tier = web ', true],
    ['app=shop,size=4', false],
    ['app!=shop', false],
    ['missing!=shop', true],
    ['app in (cart, shop),size', true],
    ['app notin (cart,shop)', false],
    ['!missing', true],
    ['constructor', false],
    ['size>2', true],
  ])('%j matches: %s', (text, expected) => {
    expect(matchesSelector(labels, parseLabelSelector(text))).toBe(expected);
  });

  it.each(['', ' ', 'app=shop,', 'app in (shop', 'app: shop', 'app=a b'])(
    '%j is refused',
    text => {
      expect(() => parseLabelSelector(text)).toThrow(
        /label (selector|requirement)/,
      );
    },
  );
});

it.each([
  ['app=shop,tier!=db', 'app in (shop),tier notin (db)'],
  ['app in (a,b),!canary,team', 'app in (a,b),!canary,team'],
  ['weight>high', 'weight'],
])('asks a cluster for %s as %s', (text, asked) => {
  expect(formatLabelSelector(parseLabelSelector(text))).toBe(asked);
});

it('has no request for a value that no label can have', () => {
  expect(
    formatLabelSelector([
      { key: 'id', operator: 'In', values: ['a),b in (c'] },
    ]),
  ).toBeUndefined();
});
