import { mergeClusters } from './mergeClusters';

const now = 9;
const found = { name: 'eu', source: 'kubernetes', listedFrom: 'elsewhere' };
const fixed = { ...found, listedFrom: 'config' };
const missing = (cluster, missingSince = now) => ({ ...cluster, missingSince });
const [eu, us] = [{ name: 'eu' }, { name: 'us' }];
const usFixed = { ...fixed, name: 'us' };
const own = { name: 'eu', source: 'config' };
const direct = { ...eu, direct: { inCluster: true } };
const perUser = { ...eu, unscannableReason: 'why' };

it.each([
  ['takes a listed one', { listing: [eu] }, [found]],
  [
    'notes that the config has it',
    { listing: [eu], inConfig: ['eu'] },
    [fixed],
  ],
  [
    'keeps one when the listing failed',
    { listing: 'failed', known: [found] },
    [found],
  ],
  [
    'misses one that a listing lacks',
    { listing: [], known: [found] },
    [missing(found)],
  ],
  [
    'misses one after a 404',
    { listing: 'absent', known: [fixed] },
    [missing(fixed)],
  ],
  [
    'goes on missing it, however long',
    { listing: [], known: [missing(found, 1)] },
    [missing(found, 1)],
  ],
  [
    'goes on missing it over a restart',
    { listing: 'failed', known: [missing(found, 1)] },
    [missing(found, 1)],
  ],
  ['takes it back', { listing: [eu], known: [missing(found, 1)] }, [found]],
  [
    'lets exclude say that it is gone',
    {
      listing: 'failed',
      known: [missing(found)],
      ours: [{ ...eu, exclude: true }],
    },
    [],
  ],
  [
    'leaves out an excluded one that is listed',
    { listing: [eu], ours: [{ ...eu, exclude: true }] },
    [],
  ],
  [
    'drops one that has left the config, on an answer that is the config',
    { listing: [us], inConfig: ['us'], known: [fixed] },
    [usFixed],
  ],
  [
    'does not if a locator may have taken it over',
    { listing: [us], inConfig: ['us'], known: [fixed], discovers: true },
    [usFixed, missing(fixed)],
  ],
  [
    'does not if the answer has more than the config',
    { listing: [us], known: [fixed] },
    [{ ...found, ...us }, missing(fixed)],
  ],
  [
    'does not if the answer has less',
    { listing: [], inConfig: ['us'], known: [fixed, usFixed] },
    [missing(fixed), missing(usFixed)],
  ],
  [
    'does not if it came from a module',
    { listing: [us], inConfig: ['us'], known: [found] },
    [usFixed, missing(found)],
  ],
  [
    'does not while another replica may list it',
    { listing: [], known: [fixed], isContested: true },
    [missing(fixed)],
  ],
  [
    'misses one of the config that was never listed',
    { listing: 'absent', inConfig: ['eu'] },
    [missing({ ...eu, source: 'kubernetes' })],
  ],
  [
    'misses one that is acted on, where a locator should find it',
    { listing: [], actsOn: ['eu'], discovers: true },
    [missing({ ...eu, source: 'kubernetes' })],
  ],
  ['does not where none could', { listing: [], actsOn: ['eu'] }, []],
  [
    'forgets that one with the config',
    { listing: 'failed', known: [missing({ ...eu, source: 'kubernetes' })] },
    [],
  ],
  ['has our own without a listing', { listing: 'failed', ours: [eu] }, [own]],
  [
    'misses our own if it needs the proxy',
    { listing: [], ours: [eu] },
    [missing(own)],
  ],
  [
    'does not miss one with a credential',
    { listing: [], ours: [direct], known: [missing(found)] },
    [{ ...found, ...own }],
  ],
  ['drops our own with its entry', { listing: 'failed', known: [own] }, []],
  [
    'does not if the plugin had it too',
    { listing: [], known: [{ ...found, ...own }] },
    [missing(found)],
  ],
  [
    'makes a per-user cluster scannable with a credential',
    { listing: [perUser], ours: [direct] },
    [{ ...found, ...own }],
  ],
  [
    'does not with a name alone',
    { listing: [perUser], ours: [eu] },
    [{ ...found, ...own, ...perUser }],
  ],
])('%s', (_, facts, expected) => {
  const { listing, known = [], ours = [], inConfig = [], discovers } = facts;
  const merged = mergeClusters({
    settings: {
      clusters: new Map(ours.map(cluster => [cluster.name, cluster])),
      actions: { clusters: new Map(facts.actsOn?.map(name => [name, {}])) },
      kubernetes: { fixedClusters: inConfig, discovers },
    },
    listing,
    known,
    now,
    isContested: () => facts.isContested,
  });
  expect([...merged.values()]).toEqual(expected);
});
