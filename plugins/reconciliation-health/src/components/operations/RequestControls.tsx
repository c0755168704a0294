import {
  Operation,
  takesWholeEntity,
  unmetNeedsOf,
} from 'backstage-plugin-reconciliation-health-common';
import { type MouseEvent, useId, useState } from 'react';
import { useActions } from '../../actions/ActionsContext';
import { useChange } from '../../api/useChange';
import { DialogButtons } from '../actions/DialogButtons';
import { ChangeFailure } from '../common/ChangeFailure';
import { Field, MAX_FREE_TEXT } from '../common/Field';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

interface Props {
  operations: Operation[];
  onChange(): void;
}

/** A view can change under the second half of a double click. */
const once = (act: () => void) => (event: MouseEvent) =>
  event.detail < 2 && act();

/** The footer of a request that has not started. */
export function RequestControls(props: Props) {
  const [{ state, rights }] = props.operations;
  if (state === 'awaiting-approval') return <OpenControls {...props} />;
  return (
    <DialogButtons>
      {rights?.isRequester && <AskAgainButton {...props} />}
    </DialogButtons>
  );
}

function OpenControls({ operations, onChange }: Props) {
  const text = useTextStyles();
  const fieldId = useId();
  const [note, setNote] = useState('');
  const { send, isBusy, failure } = useChange(onChange);
  const [{ id, approval, rights }] = operations;
  const mayDecide = operations.every(one => one.rights?.decidesFor.length);
  const mayApprove =
    mayDecide &&
    approval &&
    unmetNeedsOf(approval).some(({ environment }) =>
      rights?.decidesFor.includes(environment),
    );
  const whyNot = operations.map(one => one.rights?.whyNotDecide).find(Boolean);
  const button = (
    label: string,
    request: Parameters<typeof send>[0],
    isMain = false,
  ) => (
    <SmallButton
      size="medium"
      aria-disabled={isBusy}
      {...(isMain && { variant: 'contained', color: 'primary' })}
      // A refusal can have ended the request too.
      onClick={once(() => send(request).then(onChange))}
    >
      {label}
    </SmallButton>
  );
  return (
    <div className={text.stack}>
      <ChangeFailure title="That did not get through" failure={failure} />
      {mayDecide && (
        <Field
          id={fieldId}
          label="Note (optional)"
          hint="When you approve, it starts only if no more would go than you see here."
          inputProps={{ maxLength: MAX_FREE_TEXT }}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      )}
      <DialogButtons
        aside={
          <p className={text.muted} aria-live="polite">
            <Sentence text={isBusy ? 'Working on it…' : whyNot ?? ''} />
          </p>
        }
      >
        {!mayDecide &&
          rights?.mayCancel &&
          button('Withdraw', api => api.cancelOperation(id))}
        {approval?.stage === 'approved' &&
          rights?.isRequester &&
          button('Start it', api => api.startApprovedOperation(id), true)}
        {mayDecide &&
          button('Reject', api => api.rejectOperation(id, { note }))}
        {mayApprove &&
          button('Approve', api => api.approveOperation(id, { note }), true)}
      </DialogButtons>
    </div>
  );
}

function AskAgainButton({ operations }: Props) {
  const { plan } = useActions();
  const [{ action, cluster, entityRef, target, requested }] = operations;
  const clusters = takesWholeEntity(action)
    ? operations.map(one => one.cluster)
    : undefined;
  return (
    <SmallButton
      size="medium"
      color="primary"
      onClick={once(() =>
        plan({
          action,
          cluster,
          clusters,
          entityRef,
          target,
          options: requested?.options,
        }),
      )}
    >
      Plan again
    </SmallButton>
  );
}
