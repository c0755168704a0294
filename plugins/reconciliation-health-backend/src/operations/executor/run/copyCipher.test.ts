import { openCopy, sealCopy } from './copyCipher';

const object = {
  apiVersion: 'v1',
  kind: 'Thing',
  metadata: { name: 'private-name' },
};
const key = { secret: 'the first key', operationId: 'one' };
const sealed = sealCopy(object, key);

it('opens what it sealed, which shows nothing and is never the same twice', () => {
  expect(openCopy(sealed, key)).toEqual(object);
  expect(Buffer.from(sealed, 'base64').includes('private-name')).toBe(false);
  expect(sealCopy(object, key)).not.toBe(sealed);
});

it.each([
  ['another key', sealed, { ...key, secret: 'the second key' }],
  ['no key', sealed, { ...key, secret: undefined }],
  ['another operation', sealed, { ...key, operationId: 'two' }],
  [
    'a changed copy',
    `${sealed.slice(0, 20)}${sealed[20] === 'A' ? 'B' : 'A'}${sealed.slice(
      21,
    )}`,
    key,
  ],
])('refuses %s', (_, text, attempt) => {
  expect(() => openCopy(text, attempt)).toThrow(/cannot be decrypted/);
});
