import { matchesSelector, parseLabelSelector } from './labelSelector';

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
