import type { Silence } from 'backstage-plugin-reconciliation-health-common';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { formatMoment } from '../common/formatMoment';
import { Notice } from '../common/Notice';
import { scopeOf } from './scopeOf';

export function SilenceNotice({ silence }: { silence: Silence }) {
  const { reason, until, createdBy, createdAt, window } = silence;
  return (
    <Notice
      look="silenced"
      title={`No notifications until ${formatMoment(until)}`}
    >
      <div style={{ whiteSpace: 'pre-line' }}>{reason}</div>
      <Facts>
        {window && `maintenance of ${scopeOf(window)}`}
        <span>
          silenced by <Actor name={createdBy} /> <Ago time={createdAt} />
        </span>
      </Facts>
    </Notice>
  );
}
