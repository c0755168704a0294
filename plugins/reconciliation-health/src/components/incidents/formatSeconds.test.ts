import { formatSeconds } from './formatSeconds';

it.each([
  [0, '0 s'],
  [59.6, '1 min'],
  [155, '2 min 35 s'],
  [3605, '1 h'],
  [12_030, '3 h 20 min'],
  [40 * 86_400 + 7200, '40 d 2 h'],
])('gives %d seconds as %s', (seconds, text) => {
  expect(formatSeconds(seconds)).toBe(text);
});
