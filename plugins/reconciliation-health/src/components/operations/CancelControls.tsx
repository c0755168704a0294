import { useApi } from '@backstage/core-plugin-api';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { useRef, useState } from 'react';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import { describeError } from '../../api/describeError';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { DialogButtons } from '../actions/DialogButtons';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

/** The footer of a running operation. */
export function CancelControls(props: {
  operation: Operation;
  onCancelled(): void;
}) {
  const { operation, onCancelled } = props;
  const { id, notCancellable, cancelledBy } = operation;
  const api = useApi(reconciliationHealthApiRef);
  const text = useTextStyles();
  const toggle = useRef<HTMLButtonElement>(null);
  const [isAsking, setIsAsking] = useState(false);
  const [{ loading, value: isAccepted, error }, cancel] =
    useAsyncFn(async () => {
      await api.cancelOperation(id);
      onCancelled();
      return true;
    }, [api, id, onCancelled]);

  const isCancelling = Boolean(loading || isAccepted || cancelledBy);
  const canCancel = !notCancellable && !isCancelling;
  const confirm = () => {
    setIsAsking(false);
    toggle.current?.focus();
    cancel();
  };
  const aside = (
    <div className={text.row} style={{ flexWrap: 'nowrap' }}>
      {!notCancellable && (
        <SmallButton
          ref={toggle}
          // As wide under either label, so that a double click cannot reach the next button.
          style={{ minWidth: '11em' }}
          size="medium"
          aria-disabled={isCancelling}
          onClick={() => setIsAsking(canCancel && !isAsking)}
        >
          {isCancelling ? 'Cancelling…' : toggleLabel(isAsking)}
        </SmallButton>
      )}
      {canCancel && isAsking && (
        <SmallButton
          size="medium"
          variant="contained"
          color="primary"
          onClick={confirm}
        >
          Yes, cancel it
        </SmallButton>
      )}
      <p className={text.muted} aria-live="polite">
        <Sentence text={noteOf(operation, isAsking)} />
      </p>
    </div>
  );
  return (
    <div className={text.stack}>
      {error && !loading && (
        <div role="alert">
          <Notice look="error" title="It was not cancelled">
            <Sentence text={describeError(error)} />
          </Notice>
        </div>
      )}
      <DialogButtons aside={aside} />
    </div>
  );
}

function toggleLabel(isAsking: boolean): string {
  return isAsking ? 'Keep it running' : 'Cancel operation';
}

function noteOf(
  { notCancellable, ifCancelled, steps }: Operation,
  isAsking: boolean,
): string {
  if (notCancellable) return `It cannot be cancelled now. ${notCancellable}`;
  if (!isAsking) return 'It goes on if you close this.';

  if (ifCancelled) return ifCancelled;
  return steps.some(({ phase }) => phase === 'pause')
    ? 'This restores the sync, schedules and autoscalers that it paused. A deletion that has begun is not undone.'
    : 'It stops before its next step. What has begun in the cluster, a deletion too, is not undone.';
}
