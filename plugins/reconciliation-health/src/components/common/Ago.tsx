import { DateTime } from 'luxon';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';

const TICK_MS = 10_000;

/** A past time such as "5 minutes ago", kept current. */
export function Ago({ time }: { time: string }) {
  useInterval(useUpdate(), TICK_MS);
  const then = DateTime.fromISO(time, { locale: 'en' });
  if (!then.isValid) return <>{time}</>;

  // This covers a cluster whose clock is ahead of ours, too.
  const isRecent = then.diffNow().toMillis() > -TICK_MS;
  return (
    <time
      dateTime={time}
      title={then.toLocaleString(DateTime.DATETIME_FULL_WITH_SECONDS)}
    >
      {isRecent ? 'just now' : then.toRelative()}
    </time>
  );
}
