import { hourly } from '../../__testUtils__/workloads';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { scheduleOf } from './scheduleOf';

const scheduleFor = (spec, lastScheduleTime?) =>
  scheduleOf(slimObject(hourly(spec, { lastScheduleTime })) as never);

describe('scheduleOf', () => {
  it.each([
    ['0 0 20 * FRI', undefined, '03-05T12:00', '03-08T00:00'],
    ['0 0 ? * 5', undefined, '03-05T12:00', '03-08T00:00'],
    ['0 0 */2 * 5', undefined, '03-05T12:00', '03-07T00:00'],
    ['@midnight', undefined, '03-05T12:00', '03-06T00:00'],
    ['@weekly', undefined, '03-05T12:00', '03-10T00:00'],
    ['@every 1h30m', undefined, '03-05T12:00', '03-05T13:30'],
    ['0 9 * * *', 'America/New_York', '03-05T12:00', '03-05T14:00'],
    ['CRON_TZ=Asia/Tokyo 0 9 * * *', undefined, '03-05T12:00', '03-06T00:00'],
    ['30 2 * * *', 'America/New_York', '03-09T12:00', '03-11T06:30'],
  ])('reads %s in %s', (schedule, timeZone, after, next) => {
    expect(
      new Date(
        scheduleFor({ schedule, timeZone }).runAfter(
          Date.parse(`2030-${after}Z`),
        ),
      ),
    ).toEqual(new Date(`2030-${next}Z`));
  });

  it.each(['0 0 31 2 *', 'nonsense'])('expects no run of %s', schedule => {
    expect(scheduleFor({ schedule }).runAfter(0)).toBe(Infinity);
  });

  it('infers an unset zone from the last start', () => {
    expect(
      scheduleFor({ schedule: '0 9 * * *' }, '2030-03-04T14:00:00Z'),
    ).toMatchObject({ zone: 'UTC-5', zoneSource: 'inferred' });
  });
});
