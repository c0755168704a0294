import { useOperation } from '../../actions/useOperation';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { Working } from '../actions/Working';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { CancelControls } from './CancelControls';
import { OperationDetails } from './OperationDetails';
import { whoAndWhen } from './whoAndWhen';

export function OperationView({ id }: { id: string }) {
  const { answer: operation, failure, refresh } = useOperation(id);
  return (
    <DialogFrame
      subject={operation}
      facts={operation && whoAndWhen(operation)}
      stage={operation?.state ?? 'loading'}
      footer={
        operation?.state === 'running' ? (
          <CancelControls operation={operation} onCancelled={refresh} />
        ) : (
          <DialogButtons />
        )
      }
    >
      {!operation && !failure && <Working>Loading the operation.</Working>}
      {failure && (
        <div role="alert">
          <Notice
            look={failure.forbidden ? 'locked' : 'offline'}
            title={
              operation
                ? 'This may be out of date'
                : 'The operation cannot be shown'
            }
            action={<SmallButton onClick={refresh}>Try again</SmallButton>}
          >
            <Sentence text={failure.message} />
          </Notice>
        </div>
      )}
      {operation && <OperationDetails operation={operation} />}
    </DialogFrame>
  );
}
