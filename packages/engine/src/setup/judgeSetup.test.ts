import { execFileSync } from 'node:child_process';
import { judgeCatalog } from './judgeCatalog';
import { judgeClusterList, judgeSetup } from './judgeSetup';
import { actorNeedsToReview, readerNeedsToReview } from './needsToReview';

const account = name => `system:serviceaccount:reconciliation-health:${name}`;
const widgets = {
  group: 'example.com',
  kind: 'Widget',
  plural: 'widgets',
  namespaced: true,
};
const lacking = (needs, pick, grantedIn = []) => ({
  lacks: needs.filter(pick).map(need => ({
    need,
    grantedIn: need.scope === 'namespace' ? grantedIn : [],
  })),
});
const readerLacks = (pick, grantedIn?) => ({
  review: lacking(readerNeedsToReview([widgets]), pick, grantedIn),
});
const actorLacks = (pick, grantedIn?) => ({
  review: lacking(actorNeedsToReview(), pick, grantedIn),
});
const labelled = (id, labels = {}) => ({ id, kind: 'Job', labels });
const isJob = need => need.kind === 'Job';

/** A cluster where all is well, but for what is given. */
function judge({ reader = {}, actor = {}, ...rest } = {}) {
  const contact = { clusterId: 'a', absentKinds: [], review: { lacks: [] } };
  const whole = (part, usual) =>
    'failure' in part ? part : { ...usual, ...part };
  return judgeSetup({
    name: 'prod',
    readerSource: { type: 'kubernetes-plugin' },
    actorSource: {
      type: 'token',
      key: 'reconciliationHealth.actions.clusters[0]',
    },
    scan: { observedAt: '2026-03-01T12:00:00.000Z', isStale: false },
    unread: [],
    hasEncryptionKey: true,
    catalog: {
      entities: [{ ref: 'component:default/shop', query: { id: 'shop' } }],
      matched: 1,
    },
    reader: whole(reader, {
      ...contact,
      user: account('reader'),
      namespaces: ['shop', 'billing'],
      served: 30,
      labels: { ids: [labelled('shop')], unlisted: [], listed: 7 },
    }),
    actor: whole(actor, { ...contact, user: account('actor') }),
    ...rest,
  });
}

const gapsOf = ({ connection, reading, actions, entities }) =>
  [connection, reading, actions, entities].flatMap(({ gaps }) => gaps);
const codesOf = gaps => gaps.map(({ level, code }) => `${level} ${code}`);
const snippetsOf = ({ gaps }) =>
  gaps.flatMap(({ fix }) => fix.flatMap(({ snippet }) => snippet ?? []));

const notCompared = 'unchecked actions.cluster-not-compared';
const failure = { message: 'The server answered 500.', status: 500 };

it.each([
  ['all is well', {}, 'ok', []],
  [
    'it is read only as a user',
    { obstacle: { type: 'user-only' } },
    'fault',
    ['fault cluster.user-only'],
  ],
  [
    'it is missing',
    { obstacle: { type: 'missing' } },
    'fault',
    ['fault cluster.missing'],
  ],
  [
    'the first scan is under way',
    { scan: { isStale: true } },
    'unchecked',
    ['unchecked scan.never'],
  ],
  [
    'no scan has worked',
    { scan: { isStale: true, error: 'No.' } },
    'fault',
    ['fault scan.never'],
  ],
  [
    'the scan is stale, and so are its gaps',
    {
      scan: { observedAt: 'then', isStale: true },
      unread: [{ kind: 'Job', reason: 'Could not list.' }],
    },
    'fault',
    ['fault scan.stale'],
  ],
  [
    'the reader is not reached',
    { reader: { failure } },
    'fault',
    ['fault cluster.not-reached', notCompared],
  ],
  [
    'no review is given',
    { reader: { review: { failure } }, actor: { review: { failure } } },
    'unchecked',
    ['unchecked read.not-checked', 'unchecked actions.not-checked'],
  ],
  [
    'a kind is forbidden, which the scan says too',
    {
      reader: readerLacks(isJob),
      unread: [{ kind: 'Job', reason: 'Not allowed to list jobs.batch.' }],
    },
    'fault',
    ['fault read.forbidden'],
  ],
  [
    'it was granted since the scan',
    { unread: [{ kind: 'Job', reason: 'Not allowed to list jobs.batch.' }] },
    'unchecked',
    ['unchecked read.catching-up'],
  ],
  [
    'an allowed read fails',
    { unread: [{ kind: 'Job', reason: 'Could not list.' }] },
    'fault',
    ['fault read.failed'],
  ],
  [
    'another group’s kind of the same name fails',
    {
      reader: readerLacks(need => need.kind === 'Widget'),
      unread: [
        { group: 'other.com', kind: 'Widget', reason: 'Could not list.' },
      ],
    },
    'fault',
    ['fault read.forbidden', 'fault read.failed'],
  ],
  [
    'a rule failed',
    { unread: [{ kind: 'Job', reason: 'Rule a failed on Job/b: c' }] },
    'ok',
    [],
  ],
  [
    'reading is limited, and Backstage does not know',
    { reader: readerLacks(isJob, ['shop']) },
    'fault',
    ['fault read.some-namespaces'],
  ],
  [
    'reading is limited, as configured',
    { reader: readerLacks(isJob, ['shop']), namespaces: ['shop'] },
    'ok',
    [],
  ],
  [
    'one configured namespace is not granted',
    { reader: readerLacks(isJob, ['shop']), namespaces: ['shop', 'billing'] },
    'fault',
    ['fault read.forbidden'],
  ],
  [
    'the only namespace is misspelt',
    { namespaces: ['shpo'] },
    'fault',
    ['fault read.no-such-namespace'],
  ],
  [
    'one of the namespaces has gone',
    { namespaces: ['shop', 'pr-1'] },
    'ok',
    ['note read.no-such-namespace'],
  ],
  [
    'the options are not granted',
    {
      reader: readerLacks(({ value }) => /logs|helm/.test(value)),
      unread: [{ kind: 'HelmRecord', reason: 'Not allowed.' }],
    },
    'ok',
    ['note read.no-logs', 'note read.no-helm-records'],
  ],
  [
    'actions are off, without a key',
    { actorSource: undefined, hasEncryptionKey: false },
    'ok',
    ['note actions.off'],
  ],
  [
    'there is no key',
    { hasEncryptionKey: false },
    'fault',
    ['fault actions.no-encryption-key'],
  ],
  [
    'only restart is granted, which needs no key',
    {
      hasEncryptionKey: false,
      actor: actorLacks(({ value }) => !/restart|retain/.test(value)),
    },
    'ok',
    ['note actions.not-allowed'],
  ],
  [
    'no action is granted',
    { actor: actorLacks(() => true) },
    'fault',
    ['fault actions.none-allowed'],
  ],
  [
    'none is granted in the namespaces that were asked about',
    {
      actor: {
        review: {
          ...actorLacks(({ scope }) => scope !== 'cluster').review,
          whyPartial: 'Only 100 of 300 were.',
        },
      },
    },
    'unchecked',
    ['unchecked actions.none-allowed', 'note actions.not-checked'],
  ],
  [
    'it may not even list namespaces',
    {
      actor: {
        clusterId: undefined,
        review: { ...actorLacks(() => true).review, whyPartial: 'No.' },
      },
    },
    'fault',
    ['fault actions.none-allowed', notCompared],
  ],
  [
    'actions are granted in one namespace',
    { actor: actorLacks(({ scope }) => scope !== 'cluster', ['shop']) },
    'ok',
    ['note actions.some-namespaces', 'note actions.limited'],
  ],
  [
    'an option of an action is not granted',
    { actor: actorLacks(({ value }) => value === 'actor.retainVolumes') },
    'ok',
    ['note actions.limited'],
  ],
  [
    'the actor is not reached',
    { actor: { failure: { message: '', status: 401 } } },
    'fault',
    ['fault cluster.unauthorized'],
  ],
  [
    'the actor is in another cluster',
    { actor: { clusterId: 'b' } },
    'fault',
    ['fault actions.other-cluster'],
  ],
  [
    'the actor cannot say where it is',
    { actor: { clusterId: undefined } },
    'unchecked',
    [notCompared],
  ],
  [
    'the Kubernetes plugin has the actor’s account',
    { reader: { user: account('actor') } },
    'fault',
    ['fault actions.shared-account'],
  ],
  [
    'one account is used directly for both',
    {
      reader: { user: account('actor') },
      readerSource: { type: 'command-line' },
    },
    'ok',
    [],
  ],
  [
    'a label names no entity',
    { catalog: { entities: [], matched: 0 } },
    'ok',
    ['note labels.no-entity'],
  ],
  [
    'an entity selects those objects by another label',
    {
      reader: {
        labels: { ids: [labelled('a', { app: 'b' })], unlisted: [], listed: 7 },
      },
      catalog: {
        entities: [
          { ref: 'component:default/b', query: { labelSelector: 'app=b' } },
        ],
        matched: 1,
      },
    },
    'ok',
    [],
  ],
  [
    'no label could be read',
    { reader: { labels: { ids: [], unlisted: ['Job'], listed: 0 } } },
    'unchecked',
    [],
  ],
])('where %s', (_, facts, status, codes) => {
  const setup = judge(facts);
  expect([setup.status, codesOf(gapsOf(setup))]).toEqual([status, codes]);
  expect(gapsOf(setup).filter(({ fix }) => fix.length === 0)).toEqual([]);
});

const direct = code => `The server cannot be reached (${code}).`;
const proxied = cause =>
  `The server answered 500: Cluster 'prod' request error; caused by Error: ${cause}`;

it.each([
  [{ message: direct('ENOTFOUND') }, 'dns', '`url`'],
  [{ message: proxied('getaddrinfo EAI_AGAIN api.invalid') }, 'dns', '`url`'],
  [
    { message: proxied('connect ECONNREFUSED 127.0.0.1:1') },
    'refused',
    '`url`',
  ],
  [{ message: direct('DEPTH_ZERO_SELF_SIGNED_CERT') }, 'tls', '`caData`'],
  [
    { message: proxied('unable to verify the first certificate') },
    'tls',
    '`caData`',
  ],
  [
    { message: direct('ERR_TLS_CERT_ALTNAME_INVALID') },
    'tls',
    'that the certificate lists',
  ],
  [{ message: direct('CERT_HAS_EXPIRED') }, 'tls', 'Renew the API server'],
  [{ message: direct('EPROTO') }, 'tls', 'speaks HTTPS'],
  [{ message: '', status: 401 }, 'unauthorized', '`serviceAccountToken`'],
  [{ message: '', status: 403 }, 'forbidden', '`serviceAccountToken`'],
  [{ message: '', timedOut: true }, 'timeout', 'firewall'],
  [{ message: proxied('connect ETIMEDOUT') }, 'timeout', 'firewall'],
  [{ message: 'The answer is not JSON.' }, 'not-kubernetes', '`url`'],
  [
    { message: 'The credential plugin aws failed.' },
    'credential-unusable',
    'sign in',
  ],
  [
    { message: 'The Kubernetes plugin cannot be called: fetch failed' },
    'not-reached',
    'backend’s log',
  ],
])('tells %j for %s', (cause, code, fix) => {
  const { connection, reading, entities } = judge({
    reader: { failure: cause },
  });
  expect(connection).toMatchObject({
    reached: false,
    gaps: [{ code: `cluster.${code}` }],
  });
  expect(connection.gaps[0].fix[0].text).toContain(fix);
  expect([reading.status, entities.status]).toEqual(['unchecked', 'unchecked']);
});

it('allows no action in a namespace where the credential only reads', () => {
  const { lacks } = actorLacks(() => true, ['shop']).review;
  const reading = lacks
    .map(lack =>
      lack.need.verb === 'list' ? lack : { ...lack, grantedIn: [] },
    )
    .filter(({ need }) => need.verb !== 'list' || need.scope !== 'cluster');
  const { gaps } = judge({ actor: { review: { lacks: reading } } }).actions;
  expect(codesOf(gaps)).toEqual(['fault actions.none-allowed']);
});

it('claims no grant in a cluster that the actor does not lead to', () => {
  expect(judge({ actor: { clusterId: 'b' } }).actions.grants).toBeUndefined();
});

it('does not call an action allowed because its kind is not installed', () => {
  const { grants, summary } = judge({
    actor: { absentKinds: ['helm.toolkit.fluxcd.io/HelmRelease'] },
  }).actions;
  expect(grants.filter(({ allowed }) => allowed !== 'everywhere')).toEqual([
    { action: 'retry-release', allowed: 'not-applicable' },
    { action: 'uninstall-release', allowed: 'not-applicable' },
  ]);
  expect(summary).toContain('13 of 13');
});

it('prints a command in which an account’s name stays one word', () => {
  const user = `a'; echo "$HOME" b`;
  const [command, rules] = snippetsOf(
    judge({ reader: { ...readerLacks(need => need.kind === 'Widget'), user } })
      .reading,
  );
  const script = `helm() { printf '%s\\n' "$@"; }\n${command}`;
  const words = execFileSync('sh', ['-c', script])
    .toString()
    .trim()
    .split('\n');
  expect(words.slice(-4)).toEqual([
    '--set-json',
    'reader.extraKinds=[{"group":"example.com","resources":["widgets"]}]',
    '--set-json',
    `reader.extraSubjects=${JSON.stringify([{ kind: 'User', name: user }])}`,
  ]);
  expect(rules).toBe(
    'rules:\n  - apiGroups: ["example.com"]\n    resources: ["widgets"]\n    verbs: ["list", "watch"]',
  );
});

describe('the catalog', () => {
  const entity = (state, rest = {}) => ({
    ref: 'component:default/a',
    query: { id: 'a' },
    state,
    ...rest,
  });
  const matched = entity('matched');

  it.each([
    [[matched, entity('deleted')], []],
    [[], ['fault entities.none']],
    [[entity('unmatched')], ['fault entities.unmatched']],
    [[matched, entity('unmatched')], ['note entities.unmatched']],
    [[entity('not-searched')], ['unchecked entities.not-searched']],
    [
      [entity('not-searched', { query: undefined })],
      ['fault entities.invalid'],
    ],
    [
      [entity('not-searched', { unknownClusters: ['prd'] })],
      ['fault entities.unknown-cluster'],
    ],
    [
      [matched, entity('unmatched', { whyNoCluster: 'Add one.' })],
      ['note entities.no-cluster'],
    ],
  ])('judges %j', (entities, codes) => {
    expect(codesOf(judgeCatalog(entities, ['prod']).gaps)).toEqual(codes);
  });

  it('gives the label and the consent that an entity lacks', () => {
    const query = { id: '123', consentedTo: ['group:default/a'] };
    expect(snippetsOf(judgeCatalog([entity('unmatched', { query })]))).toEqual([
      'metadata:\n  labels:\n    backstage.io/kubernetes-id: "123"',
      'metadata:\n  annotations:\n    reconciliation-health/owners: "group:default/a"',
    ]);
  });

  it('says how much of a long list it leaves out', () => {
    const [{ details }] = judgeCatalog(
      Array(60).fill(entity('unmatched')),
    ).gaps;
    expect([details.length, details.at(-1)]).toEqual([51, 'And 10 more.']);
  });
});

it.each([
  [1, true, []],
  [0, true, ['fault clusters.none']],
  [0, false, ['unchecked clusters.not-listed']],
])('judges %d clusters, listed: %s', (count, isListed, codes) => {
  expect(codesOf(judgeClusterList(count, isListed).gaps)).toEqual(codes);
});
