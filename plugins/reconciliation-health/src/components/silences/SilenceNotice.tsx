import type { Silence } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { Notice } from '../common/Notice';
import { Actor } from '../common/Actor';

export function SilenceNotice({ silence }: { silence: Silence }) {
  const { reason, until, createdBy, createdAt } = silence;
  const end = DateTime.fromISO(until, { locale: 'en' });
  return (
    <Notice
      look="silenced"
      title={`No notifications until ${end.toLocaleString(
        DateTime.DATETIME_MED,
      )}`}
    >
      <div style={{ whiteSpace: 'pre-line' }}>{reason}</div>
      <Facts>
        <span>
          silenced by <Actor name={createdBy} /> <Ago time={createdAt} />
        </span>
      </Facts>
    </Notice>
  );
}
