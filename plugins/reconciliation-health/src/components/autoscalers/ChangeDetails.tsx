import { makeStyles } from '@material-ui/core/styles';
import type { ReplicaChange } from 'backstage-plugin-reconciliation-health-common';
import { EvidenceList } from '../common/EvidenceList';
import { insetColor, useTextStyles } from '../common/useTextStyles';
import { describeChange, describeMetrics, formatTime } from './changeWording';

const useStyles = makeStyles(theme => ({
  box: {
    padding: theme.spacing(1.5),
    borderRadius: 6,
    background: insetColor(theme),
  },
}));

export function ChangeDetails({ change }: { change: ReplicaChange }) {
  const { box } = useStyles();
  const text = useTextStyles();
  const {
    metrics,
    conditions,
    minReplicas,
    maxReplicas = 'unknown',
  } = change.state;
  const wasReadLate =
    change.by === 'autoscaler' &&
    conditions.some(
      ({ type, reason }) =>
        type === 'AbleToScale' && reason !== 'SucceededRescale',
    );
  return (
    <div
      role="group"
      aria-label="State at the chosen change"
      className={`${box} ${text.tightStack}`}
    >
      <p className={text.body}>
        <strong>{describeChange(change)}</strong> ·{' '}
        <time dateTime={change.at}>{formatTime(change.at)}</time>
      </p>
      {wasReadLate && (
        <p className={text.muted}>
          This state was read after the change, so its metrics may already show
          the effect.
        </p>
      )}
      <EvidenceList
        evidence={[
          { label: 'Metrics', text: describeMetrics(metrics) || 'None' },
          {
            label: 'Allowed',
            text: `${minReplicas} to ${maxReplicas} replicas`,
          },
          ...conditions.map(({ type, status, reason, message }) => ({
            label: `${type}=${status}`,
            text: [reason, message].filter(Boolean).join(': '),
          })),
        ]}
      />
    </div>
  );
}
