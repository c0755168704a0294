import { OperationSummary } from 'backstage-plugin-reconciliation-health-common';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { useTextStyles } from '../common/useTextStyles';

/** Why it was asked for, and what its approvers said. Their words stay plain text. */
export function ReasonAndDecisions({
  reason,
  approval,
}: Pick<OperationSummary, 'approval' | 'reason'>) {
  const text = useTextStyles();
  return (
    <>
      {reason && (
        <p className={text.body}>
          <strong>Reason:</strong> {reason}
        </p>
      )}
      {approval?.decisions.map(({ by, at, verdict, note }) => (
        <p key={`${by}/${at}`} className={text.body}>
          <strong>{verdict === 'approved' ? 'Approved' : 'Rejected'}</strong> by{' '}
          <Actor name={by} /> <Ago time={at} />
          {note ? `: ${note}` : '.'}
        </p>
      ))}
    </>
  );
}
