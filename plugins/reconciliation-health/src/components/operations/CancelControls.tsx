import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { useRef, useState } from 'react';
import { describeError } from '../../api/describeError';
import { DialogButtons } from '../actions/DialogButtons';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { RestoreButton } from './RestoreButton';
import { isRestorable, useCancel } from './useCancel';

/** The footer of a job, while any of its operations runs. */
export function CancelControls(props: {
  operations: Operation[];
  onCancelled(): void;
}) {
  const { operations, onCancelled } = props;
  const running = operations.filter(({ state }) => state === 'running');
  const operation = running.find(one => one.notCancellable) ?? running[0];
  const { notCancellable } = operation;
  const text = useTextStyles();
  const toggle = useRef<HTMLButtonElement>(null);
  const [isAsking, setIsAsking] = useState(false);
  const { cancel, error, isCancelling } = useCancel(operations, onCancelled);
  const canCancel = !notCancellable && !isCancelling;
  const confirm = () => {
    setIsAsking(false);
    toggle.current?.focus();
    cancel();
  };
  if (isRestorable(operations))
    return (
      <DialogButtons
        aside={
          <p className={text.muted}>The trial goes on if you close this.</p>
        }
      >
        <RestoreButton operations={operations} onRestoring={onCancelled} />
      </DialogButtons>
    );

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
      {error && (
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
    ? 'This restores the sync, schedules and autoscalers that it paused. A deletion that has begun is not undone, and volumes stay on Retain.'
    : 'It stops before its next step. What has begun in the cluster, a deletion too, is not undone.';
}
