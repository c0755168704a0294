import { freezeOn, policyObstacles, policyOf } from './changePolicy';

const day = number => Date.UTC(2027, 0, number);
const environment = (name, actions) => ({
  name,
  actions: { needApproval: [], needReason: false, freezes: [], ...actions },
});
const freeze = (from, until, except = []) => ({
  from: day(from),
  until: day(until),
  why: '',
  except,
});

it.each([
  ['restart', 1, undefined],
  ['restart', 2, 9],
  ['restart', 8, 9],
  ['restart', 9, undefined],
  ['restart', 10, 11],
  ['rollback', 2, 4],
  ['rollback', 4, undefined],
])('%s on day %d is frozen until day %s', (action, today, end) => {
  const environments = [
    environment('a', { freezes: [freeze(10, 11), freeze(2, 4), freeze(6, 9)] }),
    environment('b', { freezes: [freeze(4, 7, ['rollback'])] }),
  ];
  expect(freezeOn(environments, { action }, day(today))?.until).toBe(
    end && new Date(day(end)).toISOString(),
  );
});

describe('a change in a strict and a lax environment', () => {
  const environments = [
    environment('lax', {}),
    environment('strict', {
      allow: [],
      needApproval: ['resume'],
      needReason: true,
      freezes: [freeze(1, 3)],
    }),
  ];
  const judge = change => ({
    codes: policyObstacles(environments, change, day(2)).map(
      ({ code }) => code,
    ),
    ...policyOf(environments, change),
  });

  it('meets the rules of both', () => {
    expect(judge({ action: 'resume' })).toEqual({
      codes: ['not-allowed', 'frozen'],
      environments: ['lax', 'strict'],
      needsReason: true,
      approvals: [{ environment: 'strict' }],
    });
  });

  it('needs only a reason to restore what we paused', () => {
    expect(judge({ action: 'resume', restores: true })).toMatchObject({
      codes: [],
      needsReason: true,
      approvals: [],
    });
  });
});
