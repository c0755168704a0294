import type { ObjectEvents } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';

export function EventList({ items, omitted }: ObjectEvents) {
  const text = useTextStyles();
  if (items.length === 0)
    return (
      <p className={text.body}>
        The cluster has no Event about it. It usually keeps them for an hour.
      </p>
    );

  return (
    <>
      <DividedList dense limit={10}>
        {items.map(({ warning, reason, message, count, lastSeenAt }, index) => (
          <li key={index}>
            <div className={text.row}>
              <StatusLabel
                look={warning ? 'warning' : 'info'}
                label={reason || 'Event'}
              />
              <Facts>
                {warning && 'Warning'}
                {lastSeenAt && <Ago time={lastSeenAt} />}
                {count > 1 && plural(count, 'time')}
              </Facts>
            </div>
            <p className={text.body}>{message}</p>
          </li>
        ))}
      </DividedList>
      {omitted > 0 && (
        <p className={text.muted}>
          Left out: {plural(omitted, 'older Event')}.
        </p>
      )}
    </>
  );
}
