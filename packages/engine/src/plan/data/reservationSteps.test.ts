import {
  changed,
  claim,
  deletedAgo,
  volumeOf,
} from '../../__testUtils__/objects';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { toRef } from '../../model/Ref';
import { judgeReservation } from './reservationSteps';

const data = claim('data');
const step = {
  verb: 'patch',
  ref: toRef(slimObject(volumeOf(data))),
  onlyIfGone: toRef(slimObject(data)),
  patch: [],
  why: '',
};
const next = claim('data', { metadata: { uid: 'next' } });
const naming = claimRef => volumeOf(data, { spec: { claimRef } });
const leaving = deletedAgo(1, 'kubernetes.io/pvc-protection');

describe('a reservation', () => {
  it.each([
    ['held', 'its claim is there', [volumeOf(data), data]],
    [
      'leaving',
      'its claim is being deleted',
      [volumeOf(data), changed(data, leaving)],
    ],
    ['due', 'its claim has gone', [volumeOf(data)]],
    [
      'due',
      'the next claim is there, and does not have it',
      [volumeOf(data), next],
    ],
    ['settled', 'it is reserved', [naming({ uid: undefined })]],
    ['settled', 'the next claim has it', [naming({ uid: 'next' }), next]],
    [
      'leaving',
      'the next claim is being deleted too',
      [naming({ uid: 'next' }), changed(next, leaving)],
    ],
    ['due', 'the next claim has gone too', [naming({ uid: 'next' })]],
    [
      'lost',
      'it serves another name',
      [naming({ name: 'other', uid: 'other' })],
    ],
    ['lost', 'the volume has gone', []],
  ])('is %s when %s', (state, _, found) => {
    expect(judgeReservation(step, found.map(slimObject)).state).toBe(state);
  });

  it('tests for the claim that the volume had last', () => {
    expect(
      judgeReservation(step, [slimObject(naming({ uid: 'next' }))]).patch,
    ).toContainEqual({ op: 'test', path: '/spec/claimRef/uid', value: 'next' });
  });
});
