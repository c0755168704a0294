import useAsync from 'react-use/esm/useAsync';
import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import {
  type Incident,
  incidentAcknowledgePermission,
} from 'backstage-plugin-reconciliation-health-common';
import { type FormEvent, useId, useState } from 'react';
import { useChange } from '../../api/useChange';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { ChangeFailure } from '../common/ChangeFailure';
import { Field, MAX_FREE_TEXT } from '../common/Field';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

/** Says who is on it, so that two people do not chase one incident. */
export function AcknowledgementPanel(props: {
  incident: Incident;
  onChange(): void;
}) {
  const { id, acknowledgement, mayAcknowledge, endedAt } = props.incident;
  const text = useTextStyles();
  const fieldId = useId();
  const identity = useApi(identityApiRef);
  const { value: me } = useAsync(
    () => identity.getBackstageIdentity(),
    [identity],
  );
  const [note, setNote] = useState('');
  const [wasSent, setWasSent] = useState(false);
  const { send, isBusy, failure } = useChange(() => {
    setNote('');
    setWasSent(false);
    props.onChange();
  });
  if (endedAt && !acknowledgement) return null;

  const isMine = acknowledgement?.by === me?.userEntityRef;
  const takeOver = Boolean(acknowledgement) && !isMine;
  const submit = (event: FormEvent) => {
    event.preventDefault();
    setWasSent(true);
    if (note.trim())
      send(api => api.acknowledgeIncident(id, { note, takeOver }));
    else document.getElementById(fieldId)?.focus();
  };
  const verb = acknowledgement
    ? (takeOver && 'Take over') || 'Change note'
    : 'Acknowledge';
  return (
    <Panel title="Who is on it">
      <div className={text.stack}>
        <div role="status" className={text.tightStack}>
          {acknowledgement ? (
            <>
              <p className={text.body}>
                <Actor name={acknowledgement.by} /> acknowledged it{' '}
                <Ago time={acknowledgement.at} />.
              </p>
              <p className={text.body} style={{ whiteSpace: 'pre-line' }}>
                {acknowledgement.note}
              </p>
            </>
          ) : (
            <p className={text.body}>Nobody has acknowledged it.</p>
          )}
        </div>
        {!endedAt && !mayAcknowledge && (
          <p className={text.muted}>
            <Sentence
              text={`To acknowledge it, you need the permission \`${incidentAcknowledgePermission.name}\`.`}
            />
          </p>
        )}
        {!endedAt && mayAcknowledge && (
          <form noValidate className={text.tightStack} onSubmit={submit}>
            <Field
              id={fieldId}
              label="Note"
              hint="Say what you are doing. Everyone who sees these components can read it."
              problem={wasSent && !note.trim() ? 'Give a note.' : undefined}
              inputProps={{ maxLength: MAX_FREE_TEXT }}
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
            <div className={text.row}>
              <SmallButton
                type="submit"
                variant="contained"
                color="primary"
                aria-disabled={isBusy}
              >
                {verb}
              </SmallButton>
              {acknowledgement && isMine && (
                <SmallButton
                  aria-disabled={isBusy}
                  onClick={() => send(api => api.withdrawAcknowledgement(id))}
                >
                  Withdraw
                </SmallButton>
              )}
            </div>
          </form>
        )}
        <ChangeFailure failure={failure} />
      </div>
    </Panel>
  );
}
