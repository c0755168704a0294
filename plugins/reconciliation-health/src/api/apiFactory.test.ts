import { apiFactory } from './apiFactory';
import { describeError, NO_CONNECTION } from './describeError';

it.each([
  [
    'a lost connection',
    () => Promise.reject(new TypeError('Failed to fetch')),
    NO_CONNECTION,
  ],
  [
    'a gateway’s page',
    async () => ({
      ok: false,
      status: 502,
      statusText: 'Bad Gateway',
      headers: new Headers(),
      text: async () => '<html>nginx</html>',
    }),
    'Backstage cannot be reached through its gateway (502). Try again in a moment.',
  ],
])('says what to do about %s', async (_, fetch, words) => {
  const api = apiFactory.factory({
    discoveryApi: { getBaseUrl: async () => 'http://backstage.test' },
    fetchApi: { fetch },
  });
  expect(await api.getOperation('a').catch(describeError)).toBe(words);
});
