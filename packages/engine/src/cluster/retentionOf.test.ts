import { dataStore } from '../__testUtils__/cooperativeKinds';
import { evaluateObjects } from '../__testUtils__/diagnose';
import {
  annotated,
  changed,
  claim,
  namespace,
  volume,
} from '../__testUtils__/objects';
import { consentTo } from '../__testUtils__/plans';
import { consentingOwners } from './consent';
import { slimObject } from './snapshot/slimObject';

const marks = (more = {}) =>
  annotated({
    'reconciliation-health/retained-from': 'shop/data',
    'reconciliation-health/retained-holder-uid': 'old',
    'reconciliation-health/retained-for': 'group:default/team-a',
    ...more,
  });
const reservedMark = name => ({ 'reconciliation-health/reserved-for': name });
const disk = (claimRef, more?) =>
  volume('pv-data', marks(more), { spec: { claimRef } });
const origin = { namespace: 'shop', name: 'data' };
const theirs = { namespace: 'billing', name: 'ledger' };
const billingOf = team => namespace('billing', consentTo(team));
const [A, B] = [['group:default/team-a'], ['group:default/team-b']];

describe('the marks of retained data', () => {
  it.each([
    ['a released volume', disk({ ...origin, uid: 'old' }), [], A],
    [
      'a volume that is reserved for its old name',
      disk(origin, reservedMark('shop/data')),
      [],
      A,
    ],
    [
      'a volume that we reattached elsewhere',
      disk(theirs, reservedMark('billing/ledger')),
      [billingOf('team-b')],
      A,
    ],
    [
      'a volume that version 1 reattached for its owners',
      disk(theirs),
      [billingOf('team-a')],
      A,
    ],
    [
      'a record that still names its holder',
      dataStore('store', marks(), { spec: { boxUid: 'old' } }),
      [],
      A,
    ],
    [
      'a volume that the claim of our reservation has had',
      disk({ ...theirs, uid: 'new' }, reservedMark('billing/ledger')),
      [billingOf('team-a')],
      A,
    ],
    [
      'the same, in a namespace that has changed hands',
      disk({ ...theirs, uid: 'new' }, reservedMark('billing/ledger')),
      [billingOf('team-b')],
      [],
    ],
    [
      'the same, once that namespace has gone',
      disk({ ...theirs, uid: 'new' }, reservedMark('billing/ledger')),
      [],
      [],
    ],
    [
      'the same, where its owners had reattached it',
      disk(
        { ...theirs, uid: 'new' },
        {
          ...reservedMark('billing/ledger'),
          'reconciliation-health/retained-reattached-to': 'billing/ledger',
        },
      ),
      [],
      A,
    ],
    [
      'a volume that another claim has had',
      disk({ ...theirs, uid: 'new' }),
      [],
      [],
    ],
    [
      'a volume that someone has reserved by hand',
      disk(theirs, reservedMark('')),
      [],
      [],
    ],
    [
      'a volume of version 1 that is reserved for other owners',
      disk(theirs),
      [billingOf('team-b')],
      [],
    ],
    [
      'a record that another holder has had',
      dataStore('store', marks(), { spec: { boxUid: 'new' } }),
      [],
      [],
    ],
    [
      'a volume whose claim has changed hands',
      disk({ ...origin, uid: 'old' }),
      [claim('data', consentTo('team-b'), { metadata: { uid: 'old' } })],
      B,
    ],
    [
      'a volume whose claim names nobody now',
      disk({ ...origin, uid: 'old' }),
      [
        claim('data', { metadata: { uid: 'old' } }),
        changed(namespace('shop'), { metadata: { annotations: undefined } }),
      ],
      [],
    ],
  ])('give consent for %s to whom they should', (_, data, others, owners) => {
    const { graph } = evaluateObjects([data, others]).context;
    expect(consentingOwners(graph, graph.find(slimObject(data)))).toEqual(
      owners,
    );
  });
});
