import { Link } from '@backstage/core-components';
import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import { useHealthTabLink } from '../../overview/useHealthTabLink';
import { Facts } from '../common/Facts';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { MONOSPACE, useTextStyles } from '../common/useTextStyles';
import { leadOf } from '../../health/leadOf';
import { severities } from '../findings/severities';

/** Leads to the finding on its entity's tab. Without one, it says what else is known. */
export function WorstFinding({ item }: { item: OverviewItem }) {
  const { entityRef, worstFinding, findingCount, unknownReason } = item;
  const text = useTextStyles();
  const tabLink = useHealthTabLink();
  if (!worstFinding) {
    return (
      <p className={text.muted} style={{ lineHeight: 'inherit' }}>
        <Sentence text={unknownReason ?? 'No findings'} />
      </p>
    );
  }
  const { summary, severity, code, silenced } = worstFinding;
  return (
    <>
      <Link to={tabLink(entityRef, worstFinding)} className={text.body}>
        <Sentence text={leadOf(summary)} />
      </Link>
      <div className={text.row}>
        <Facts>
          {severities[severity].label}
          <span style={{ fontFamily: MONOSPACE }}>{code}</span>
          {findingCount > 1 && `and ${findingCount - 1} more`}
        </Facts>
        {silenced && <StatusLabel look="silenced" label="Silenced" />}
      </div>
      {unknownReason && (
        <p className={text.muted}>
          <Sentence text={unknownReason} />
        </p>
      )}
    </>
  );
}
