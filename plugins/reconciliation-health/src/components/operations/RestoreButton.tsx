import { Operation } from 'backstage-plugin-reconciliation-health-common';
import { describeError } from '../../api/describeError';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useCancel } from './useCancel';

/** Ends a trial. It only puts things back, so it asks for no confirmation. */
export function RestoreButton(props: {
  operations: Operation[];
  onRestoring(): void;
}) {
  const { cancel, error, isCancelling } = useCancel(
    props.operations,
    props.onRestoring,
  );
  return (
    <>
      <SmallButton
        variant="contained"
        color="primary"
        aria-disabled={isCancelling}
        onClick={() => isCancelling || cancel()}
      >
        {isCancelling ? 'Restoring…' : 'Restore'}
      </SmallButton>
      {error && (
        <span role="alert">
          <Sentence text={`It was not restored. ${describeError(error)}`} />
        </span>
      )}
    </>
  );
}
