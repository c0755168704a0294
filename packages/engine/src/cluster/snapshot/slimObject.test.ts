import {
  application,
  builder,
  configMap,
  deployment,
  exited,
  helmRelease,
  kustomization,
  pod,
  secret,
} from '../../__testUtils__/objects';
import { slimObject } from './slimObject';

const SECRET = 'hunter2-s3cr3t';
const withEnv = (name, value) => ({
  spec: {
    template: {
      spec: { containers: [{ name: 'main', env: [{ name, value }] }] },
    },
  },
});

describe('slimObject', () => {
  it.each([
    [
      'Secret data',
      secret('s', { data: { key: SECRET }, stringData: { key: SECRET } }),
    ],
    ['ConfigMap values', configMap('c', { data: { key: SECRET } })],
    ['an environment value', deployment('d', withEnv('PASSWORD', SECRET))],
    [
      'a password that looks like an address',
      deployment('d', withEnv('PASSWORD', `${SECRET}:123`)),
    ],
    [
      'credentials in an address',
      deployment(
        'd',
        withEnv('DB_URL', `postgres://app:${SECRET}@db.shop.svc:5432/app`),
      ),
    ],
    [
      'arguments',
      pod('p', { spec: { containers: [{ name: 'main', args: [SECRET] }] } }),
    ],
    [
      'the last applied configuration',
      deployment('d', {
        metadata: {
          annotations: {
            'kubectl.kubernetes.io/last-applied-configuration': SECRET,
          },
        },
      }),
    ],
    [
      'managed fields',
      deployment('d', {
        metadata: { managedFields: [{ fieldsV1: { [SECRET]: {} } }] },
      }),
    ],
    ['Helm values', helmRelease('h', { spec: { values: { key: SECRET } } })],
    [
      'substitutions and patches',
      kustomization('k', {
        spec: {
          postBuild: { substitute: { key: SECRET } },
          patches: [{ patch: `- op: test\n  path: /a\n  value: ${SECRET}` }],
        },
      }),
    ],
    [
      'Argo CD values',
      application('a', {
        spec: {
          source: {
            repoURL: `https://bot:${SECRET}@git.test/apps`,
            helm: { values: SECRET },
          },
        },
      }),
    ],
    [
      'a credential in a termination message',
      pod(
        'p',
        exited(1, { message: `cannot connect with password=${SECRET}` }),
      ),
    ],
    [
      "a custom kind's spec and secret status",
      builder('example.test/v1', 'Widget')('w', {
        spec: { key: SECRET },
        status: { adminPassword: SECRET },
      }),
    ],
  ])('drops %s', (_, raw) => {
    const slim = slimObject(raw);
    expect(slim?.name).toBe(raw.metadata.name);
    expect(JSON.stringify(slim)).not.toContain(SECRET);
  });

  it.each([
    [null],
    ['text'],
    [[]],
    [{ kind: 'Pod', metadata: { name: 'p' } }],
    [{ apiVersion: 'v1', kind: 'Pod', metadata: {} }],
  ])('gives nothing for %j', raw => {
    expect(slimObject(raw)).toBeUndefined();
  });
});
