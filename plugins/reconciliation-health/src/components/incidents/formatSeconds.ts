import { Duration } from 'luxon';

/** Its two largest units, such as "3 h 20 min". */
export function formatSeconds(seconds: number): string {
  const parts = Duration.fromObject({ seconds: Math.round(seconds) }).shiftTo(
    'days',
    'hours',
    'minutes',
    'seconds',
  );
  const all = [
    [parts.days, 'd'],
    [parts.hours, 'h'],
    [parts.minutes, 'min'],
    [parts.seconds, 's'],
  ] as const;
  const first = all.findIndex(([count]) => count > 0);
  if (first < 0) return '0 s';
  return all
    .slice(first, first + 2)
    .filter(([count]) => count > 0)
    .map(part => part.join(' '))
    .join(' ');
}
