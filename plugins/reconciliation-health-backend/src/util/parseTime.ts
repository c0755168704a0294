const TIME_WITH_ZONE =
  /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

export const TIME_FORMAT =
  'a time with its zone, such as 2026-12-20T00:00:00Z, or a day, which begins in UTC';

/** Nothing for a time without a zone, which would depend on where the backend runs. */
export function parseTime(text: string): number | undefined {
  const [, day] = TIME_WITH_ZONE.exec(text) ?? [];
  const time = Date.parse(text);
  // `Date` takes 30 February for a day in March.
  return day &&
    !Number.isNaN(time) &&
    new Date(day).toISOString().startsWith(day)
    ? time
    : undefined;
}
