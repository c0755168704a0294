import {
  application,
  changed,
  claim,
  deployment,
  inNamespace,
  namespace,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import {
  consentTo,
  planOf,
  protect,
  synced,
  teamA,
} from '../../__testUtils__/plans';

const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const consent = consentTo('team-a');
const data = trackedBy('shop', claim('data'));
const web = trackedBy('shop', deployment('web'));
const rest = [
  pod('web-1', ownedBy(web)),
  data,
  volumeOf(data, { spec: { persistentVolumeReclaimPolicy: 'Retain' } }),
];

function decommission(root, ...objects) {
  const child = trackedBy('apps', root);
  return planOf(
    'decommission',
    undefined,
    [application('apps', synced(child)), child, objects],
    { entity, asker: teamA },
  );
}

describe('once a parent has pruned an Application and left its objects', () => {
  const root = application('shop', ofEntity('shop'), synced(web, data));
  const { recheck } = decommission(changed(root, consent), web, rest);

  it.each([
    ['names nobody', [], [web, namespace('shop')]],
    ['names others', [], [web, namespace('shop', consentTo('platform'))]],
    ['is protected', ['protected'], [web, namespace('shop', protect)]],
    [
      'holds one that has been given away',
      ['no-consent'],
      [changed(web, consentTo('team-b')), namespace('shop')],
    ],
  ])('and their namespace %s, the blockers are %j', (_, blockers, objects) => {
    expect(recheck([application('apps'), objects, rest])).toEqual(blockers);
  });

  it('a namespace that gave the consent can still take it back', () => {
    const own = trackedBy('shop_shop', deployment('web'));
    const tenants = application(
      'shop',
      ofEntity('shop'),
      inNamespace('shop'),
      synced(own),
    );
    const result = decommission(tenants, own, namespace('shop', consent));
    const blockersWith = home =>
      result.recheck([application('apps'), own, home]);
    expect(blockersWith(namespace('shop', consent))).toEqual([]);
    expect(blockersWith(namespace('shop'))).toEqual(['no-consent']);
  });
});
