import {
  clustersOf,
  type OperationSummary,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { Facts } from '../common/Facts';
import { nameClusters } from '../common/nameClusters';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ReasonAndDecisions } from '../operations/ReasonAndDecisions';
import { statusOf } from '../operations/operationStatus';
import { whoAndWhen } from '../operations/whoAndWhen';
import { TimelineRow } from './TimelineRow';

export function OperationEntry(props: {
  at: string;
  operation: OperationSummary;
  showCluster: boolean;
}) {
  const { at, operation, showCluster } = props;
  const text = useTextStyles();
  const { showOperation } = useActions();
  const title = titleOf(operation);
  return (
    <TimelineRow
      at={at}
      status={statusOf(operation)}
      title={
        <strong>
          <Sentence text={title} />
        </strong>
      }
      action={
        <SmallButton
          color="primary"
          aria-label={`Details: ${title.replaceAll('`', '')}`}
          aria-haspopup="dialog"
          onClick={() => showOperation(operation.id)}
        >
          Details
        </SmallButton>
      }
    >
      {/* A rejection is told by its decision. */}
      {operation.outcome && operation.state !== 'rejected' && (
        <p className={text.body}>
          <Sentence text={operation.outcome} />
        </p>
      )}
      <ReasonAndDecisions {...operation} />
      <Facts>
        Operation
        {whoAndWhen(operation)}
        {(showCluster || operation.otherClusters) &&
          nameClusters(clustersOf(operation))}
      </Facts>
    </TimelineRow>
  );
}
