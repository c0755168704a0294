import { DateTime } from 'luxon';

export function formatMoment(time: string): string {
  return DateTime.fromISO(time, { locale: 'en' }).toLocaleString(
    DateTime.DATETIME_MED,
  );
}
