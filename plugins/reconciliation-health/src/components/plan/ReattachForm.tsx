import { type FormEvent, useId, useState } from 'react';
import type { ActionRequest } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { Choice } from '../common/Choice';
import { Field } from '../common/Field';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';

const fields = [
  {
    key: 'namespace',
    label: 'Namespace',
    hint: 'It must exist already, and name you or your team as an owner.',
    pattern: new RegExp(`^(?=.{1,63}$)${LABEL}$`),
    rule: 'Use up to 63 lower-case letters, digits and hyphens, with a letter or digit at each end.',
  },
  {
    key: 'name',
    label: 'Name',
    hint: 'The name of the claim, or other holder, that will get the data.',
    pattern: new RegExp(`^(?=.{1,253}$)${LABEL}(\\.${LABEL})*$`),
    rule: 'Use up to 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end.',
  },
] as const;

/** Asks where the data is to be reserved, before a plan is made. */
export function ReattachForm({ request }: { request: ActionRequest }) {
  const text = useTextStyles();
  const id = useId();
  const { plan } = useActions();
  const start =
    request.options ?? request.data?.reservedFor ?? request.data?.origin;
  const [waitForClaim, setWaitForClaim] = useState(
    request.options?.waitForClaim ?? false,
  );
  const isVolume = request.target?.kind === 'PersistentVolume';
  const [place, setPlace] = useState({
    namespace: start?.namespace ?? '',
    name: start?.name ?? '',
  });
  const [wasSent, setWasSent] = useState(false);
  const options = {
    namespace: place.namespace.trim(),
    name: place.name.trim(),
  };
  const wrong = fields.filter(
    ({ key, pattern }) => !pattern.test(options[key]),
  );

  const submit = (event: FormEvent) => {
    event.preventDefault();
    setWasSent(true);
    if (wrong.length === 0)
      plan({
        ...request,
        isEditing: false,
        options: { ...options, ...(waitForClaim && { waitForClaim }) },
      });
    else document.getElementById(`${id}-${wrong[0].key}`)?.focus();
  };
  return (
    <DialogFrame
      subject={request}
      stage="place"
      footer={
        <DialogButtons>
          <SmallButton
            type="submit"
            form={id}
            size="medium"
            variant="contained"
            color="primary"
          >
            Show the plan
          </SmallButton>
        </DialogButtons>
      }
    >
      <p className={text.body}>
        The data goes to one name in one namespace, with the Secrets that are
        kept with it. Deploy only afterwards, or you get an empty volume.
      </p>
      <form id={id} className={text.stack} onSubmit={submit}>
        {fields.map(field => {
          const isWrong = wasSent && wrong.includes(field);
          return (
            <Field
              key={field.key}
              id={`${id}-${field.key}`}
              label={field.label}
              inputProps={{ spellCheck: false, autoCapitalize: 'none' }}
              value={place[field.key]}
              hint={field.hint}
              problem={isWrong ? field.rule : undefined}
              onChange={({ target }) =>
                setPlace({ ...place, [field.key]: target.value })
              }
            />
          );
        })}
        {isVolume && (
          <Choice
            label="My deployment creates the claim"
            meaning="The volume is reserved, and the operation waits until your claim has it. The plan gives what the claim must ask for."
            checked={waitForClaim}
            onChange={setWaitForClaim}
          />
        )}
      </form>
    </DialogFrame>
  );
}
