import type {
  EntityFinding,
  Severity,
} from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { FindingCode } from '../reference/FindingCode';

const severities: Record<Severity, Status> = {
  critical: { look: 'error', label: 'Critical' },
  warning: { look: 'warning', label: 'Warning' },
  info: { look: 'info', label: 'Info' },
};

/** Up to the first full stop that is outside backticks and ends a sentence. */
const FIRST_SENTENCE = /^(?:`[^`]*`|[^`])*?\.(?=\s)/;

export function FindingHeadline(props: {
  finding: EntityFinding;
  showCluster: boolean;
  large?: boolean;
}) {
  const { summary, severity, code, since, firstSeenAt, cluster } =
    props.finding;
  const text = useTextStyles();
  const lead = FIRST_SENTENCE.exec(summary)?.[0] ?? summary;
  return (
    <div className={text.tightStack}>
      <div className={text.row}>
        <StatusLabel {...severities[severity]} />
        <Facts>
          <FindingCode code={code} />
          <span>
            {since ? 'began' : 'first seen'} <Ago time={since ?? firstSeenAt} />
          </span>
          {props.showCluster && `cluster ${cluster}`}
        </Facts>
      </div>
      <p
        className={text.body}
        style={props.large ? { fontSize: '1rem' } : undefined}
      >
        <strong>
          <Sentence text={lead} />
        </strong>
        <Sentence text={summary.slice(lead.length)} />
      </p>
    </div>
  );
}
