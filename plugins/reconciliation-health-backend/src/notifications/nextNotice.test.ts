import { nextNotice } from './nextNotice';

const MINUTE = 60_000;

/** What is told in a day of a cause that is open and gone by turns, and in the two quiet days that follow. */
function toldOf(openMinutes, goneMinutes) {
  const told = [];
  let notice;
  for (let minute = 0; minute < 3 * 1440; minute++) {
    const isOpen =
      minute < 1440 && minute % (openMinutes + goneMinutes) < openMinutes;
    const next = nextNotice(
      notice,
      {
        state: isOpen ? 'open' : 'fixed',
        entityRefs: [],
        isWorthTelling: true,
      },
      { now: minute * MINUTE, settleMs: 2 * MINUTE },
    );
    notice = next.notice;
    if (next.tell) told.push(next.tell);
  }
  return { told, notice };
}

const rhythms = [1, 3, 5, 17, 60, 240].flatMap(open =>
  [1, 2, 3, 10, 45, 200].map(gone => [open, gone]),
);

it.each(rhythms)(
  'tells little of a cause that is open %i minutes and gone %i, and ends with the truth',
  (open, gone) => {
    const { told, notice } = toldOf(open, gone);
    expect(told.length).toBeLessThanOrEqual(10);
    expect(told).toEqual(told.map((_, i) => (i % 2 ? 'resolved' : 'opened')));
    expect(told.length % 2).toBe(0);
    expect(notice).toBeUndefined();
  },
);

it('tells of a cause that keeps coming back, though it never stays long', () => {
  expect(toldOf(1, 1).told).toEqual(['opened', 'resolved']);
});
