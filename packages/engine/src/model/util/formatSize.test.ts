import { formatSize } from './formatSize';

it.each([
  [undefined, undefined],
  ['5Gi', '5Gi'],
  ['0', '0 B'],
  ['1023', '1023 B'],
  ['1572864', '1.5 MiB'],
])('formats the size %s as %s', (size, text) => {
  expect(formatSize(size)).toBe(text);
});
