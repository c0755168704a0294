import {
  findingsOf,
  onlyAlarmOf,
  reportOf,
} from '../../__testUtils__/diagnose';
import {
  annotated,
  claim,
  namespace,
  ofEntity,
  volume,
  volumeOf,
} from '../../__testUtils__/objects';
import { createdAgo } from '../../__testUtils__/workloads';

const marks = (origin = 'shop/data') =>
  annotated({
    'reconciliation-health/retained-from': origin,
    'reconciliation-health/retained-holder-uid': 'first',
    'reconciliation-health/retained-for': 'group:default/a',
  });
const old = (claimRef, ...more) =>
  volume(
    'pv-old',
    createdAgo(600),
    {
      spec: {
        persistentVolumeReclaimPolicy: 'Retain',
        claimRef: { namespace: 'shop', name: 'data', ...claimRef },
      },
      status: { phase: claimRef.uid ? 'Released' : 'Available' },
    },
    ...more,
  );
const released = old({ uid: 'first' }, marks());
const data = claim('data', ofEntity('shop'));
const fresh = [data, volumeOf(data)];
const madeAgainBy = owners =>
  namespace('shop', annotated({ 'reconciliation-health/owners': owners }));

describe('a claim on a new volume', () => {
  it.each([
    ['released', [released], 'delete the claim, reattach volume `pv-old`'],
    [
      'reserved for it',
      [old({}, marks())],
      'volume `pv-old` is reserved for it',
    ],
    [
      'reattached to it from elsewhere',
      [old({}, marks('attic/box'))],
      'volume `pv-old` is reserved for it',
    ],
    [
      'from before its owners made the namespace again',
      [released, madeAgainBy('group:default/a')],
      'reattach',
    ],
  ])('names the old one that is %s', (_, more, advice) => {
    expect(onlyAlarmOf([fresh, more])).toMatchObject({
      code: 'claim.came-back-empty',
      chain: ['PersistentVolumeClaim/shop/data', 'PersistentVolume/pv-old'],
      summary: expect.stringContaining('`pv-old`'),
      advice: expect.stringContaining(advice),
    });
    expect(reportOf([fresh, more], { id: 'shop' }).health).toBe('degraded');
  });

  it('only informs of a volume that its class has retained', () => {
    expect(findingsOf([fresh, old({ uid: 'first' })])).toMatchObject([
      { code: 'claim.came-back-empty', severity: 'info' },
    ]);
  });

  it.each([
    ['the claim has not come back', [released]],
    [
      'the claim has its old volume',
      [
        claim('data', { spec: { volumeName: 'pv-old' } }),
        old({ uid: data.metadata.uid }, marks(), {
          status: { phase: 'Bound' },
        }),
      ],
    ],
    [
      'the old one is reserved for another name',
      [fresh, old({ name: 'copy' }, marks())],
    ],
    [
      'the claim was restored from a snapshot',
      [
        claim('data', { spec: { dataSource: { name: 'nightly' } } }),
        volumeOf(data),
        released,
      ],
    ],
    [
      'the claim has other retained data',
      [data, volumeOf(data, marks('attic/box')), released],
    ],
    [
      'the unused volume is the newer',
      [data, volumeOf(data, createdAgo(900)), released],
    ],
    [
      'another team has the namespace now',
      [fresh, released, madeAgainBy('group:default/b')],
    ],
  ])('raises nothing if %s', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });
});
