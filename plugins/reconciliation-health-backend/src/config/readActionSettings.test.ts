import { ConfigReader } from '@backstage/config';
import { readActionSettings } from './readActionSettings';

const read = data => readActionSettings(new ConfigReader(data), 'actions');
const prod = { name: 'prod', inCluster: true };

it('has actions off by default', () => {
  expect(read({})).toEqual({
    planExpiryMs: 600_000,
    approvalExpiryMs: 86_400_000,
    checkTimeoutMs: 10_000,
    servicePrincipals: [],
    systemNamespaces: [],
    teardown: { attempts: 5, backoffMs: 10_000, startTimeoutMs: 120_000 },
    clusters: new Map(),
  });
});

it.each([
  [{ clusters: [{ name: 'prod' }] }, /clusters\[0\].*credential of their own/],
  [{ clusters: [prod, prod] }, /clusters\[1\]\.name.*twice/],
  [
    { clusters: [{ ...prod, namespaces: ['shop'] }] },
    /namespaces.*unknown key/,
  ],
  [{ encryptionKey: 'short' }, /encryptionKey.*32 characters/],
  [{ planExpiry: { minutes: 0 } }, /planExpiry.*above zero/],
  [{ systemNamespaces: ['Not A Name'] }, /systemNamespaces/],
  [{ teardown: { attempts: 0 } }, /teardown\.attempts.*whole number/],
  [{ teardown: { attempts: 1.5 } }, /teardown\.attempts.*whole number/],
  [{ teardown: { backoff: { seconds: 0 } } }, /teardown\.backoff.*above zero/],
  [{ teardown: { retries: 2 } }, /teardown\.retries.*unknown key/],
])('refuses %j', (data, error) => {
  expect(() => read(data)).toThrow(error);
});
