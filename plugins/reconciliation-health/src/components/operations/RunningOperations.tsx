import {
  type OperationSummary,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { useOperation } from '../../actions/useOperation';
import { useOperations } from '../../actions/useOperations';
import { Facts } from '../common/Facts';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { currentStepOf } from './operationStatus';
import { whoAndWhen } from './whoAndWhen';

export function RunningOperations() {
  const text = useTextStyles();
  const running = useOperations().answer?.items.filter(
    ({ state }) => state === 'running',
  );
  if (!running?.length) return null;
  return (
    <Panel title="In progress">
      <div className={text.tightStack}>
        {running.map(summary => (
          <RunningOperation key={summary.id} summary={summary} />
        ))}
      </div>
    </Panel>
  );
}

function RunningOperation({ summary }: { summary: OperationSummary }) {
  const { showOperation } = useActions();
  const { answer, failure } = useOperation(summary.id);
  return (
    <Notice
      look={failure ? 'offline' : 'working'}
      title={<Sentence text={titleOf(summary)} />}
      action={
        <SmallButton
          color="primary"
          aria-haspopup="dialog"
          onClick={() => showOperation(summary.id)}
        >
          Show progress
        </SmallButton>
      }
    >
      {failure
        ? `Its progress could not be read: ${failure.message}`
        : answer?.state === 'running' && (
            <Sentence text={currentStepOf(answer)} />
          )}
      <Facts>{whoAndWhen(summary)}</Facts>
    </Notice>
  );
}
