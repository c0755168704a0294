import { mergeClusters } from './mergeClusters';

const open = { name: 'open', source: 'kubernetes' };
const perUser = {
  name: 'per-user',
  source: 'kubernetes',
  unscannableReason: 'why',
};
const own = { name: 'own', source: 'config' };

it.each([
  ['takes the listed ones', [], [open, perUser], [], [open, perUser]],
  [
    'keeps known ones when the listing failed',
    [],
    undefined,
    [open, perUser],
    [open, perUser],
  ],
  ['drops one that is no longer listed or configured', [], [], [open, own], []],
  [
    'has configured ones without a listing',
    [{ name: 'own' }],
    undefined,
    [],
    [own],
  ],
  [
    'leaves out an excluded one',
    [{ name: 'open', exclude: true }],
    [open],
    [open],
    [],
  ],
  [
    'makes a per-user cluster scannable with a credential',
    [{ name: 'per-user', direct: { inCluster: true } }],
    [perUser],
    [],
    [{ name: 'per-user', source: 'config' }],
  ],
  [
    'does not with a name alone',
    [{ name: 'per-user' }],
    [perUser],
    [],
    [{ ...perUser, source: 'config' }],
  ],
])('%s', (_, configured, listed, known, expected) => {
  const settings = new Map(configured.map(cluster => [cluster.name, cluster]));
  expect([...mergeClusters(settings, listed, known).values()]).toEqual(
    expected,
  );
});
