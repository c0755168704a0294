import OutlinedInput from '@material-ui/core/OutlinedInput';
import { darken, makeStyles } from '@material-ui/core/styles';
import {
  actionDefinitions,
  PlanPolicy,
  type Plan,
  UnknownEffect,
} from 'backstage-plugin-reconciliation-health-common';
import { type FormEvent, useId, useState } from 'react';
import { Consent } from '../../actions/usePlan';
import { plural } from '../../health/plural';
import { DialogButtons } from '../actions/DialogButtons';
import { Field, MAX_FREE_TEXT } from '../common/Field';
import { SmallButton } from '../common/SmallButton';
import { useLook } from '../common/useLook';
import { MONOSPACE, useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(({ palette, spacing }) => ({
  input: {
    marginBottom: spacing(1),
    fontFamily: MONOSPACE,
    fontSize: '0.875rem',
  },
  removes: {
    '&:enabled': {
      color: palette.common.white,
      background: darken(palette.error.dark, 0.1),
    },
    '&:enabled:hover': { background: darken(palette.error.dark, 0.25) },
  },
}));

export function ConfirmationForm(props: {
  plan: Plan;
  policy: PlanPolicy;
  unacknowledged: UnknownEffect[];
  starting?: boolean;
  onConfirm(answer: Pick<Consent, 'confirmation' | 'reason'>): void;
}) {
  const { plan, policy, unacknowledged, starting } = props;
  const classes = useStyles();
  const text = useTextStyles();
  const errorColor = useLook('error').color;
  const id = useId();
  const [input, setInput] = useState('');
  const [isTyping, setIsTyping] = useState(false);
  const [reason, setReason] = useState('');
  const isRequest = policy.approvals.length > 0;
  const lacksReason = policy.needsReason && !reason.trim();

  const typed = input.trim();
  const matches = plan.confirmsByClick || typed === plan.confirmation;
  const isWrong =
    !!typed && !matches && !(isTyping && plan.confirmation.startsWith(typed));
  const isReady = matches && unacknowledged.length === 0 && !lacksReason;
  const dependents = unacknowledged.filter(
    ({ isDependent }) => isDependent,
  ).length;
  const open = [
    dependents > 0 && plural(dependents, 'dependent'),
    unacknowledged.length > dependents &&
      plural(unacknowledged.length - dependents, 'unknown effect'),
  ].filter(Boolean);
  const {
    wording: { label },
    effect,
  } = actionDefinitions[plan.action];
  const removes = effect === 'delete' && !isRequest;
  const verb = isRequest
    ? 'Request approval'
    : (plan.trial && 'Start the trial') || label;

  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (isReady)
      props.onConfirm({
        confirmation: typed,
        reason: reason.trim() || undefined,
      });
  };
  const hint = (
    <p id={`${id}-hint`} aria-live="polite" className={text.muted}>
      {isWrong && (
        <span style={{ color: errorColor }}>That is not the name. </span>
      )}
      {open.length > 0 && `Acknowledge ${open.join(' and ')} above. `}
      {lacksReason && 'Give a reason.'}
    </p>
  );
  return (
    <form className={text.tightStack} onSubmit={submit}>
      {(policy.needsReason || isRequest) && (
        <Field
          id={`${id}-reason`}
          label={policy.needsReason ? 'Reason' : 'Reason (optional)'}
          hint="It goes into the history, the audit and a Kubernetes Event."
          inputProps={{ maxLength: MAX_FREE_TEXT, readOnly: starting }}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      )}
      {!plan.confirmsByClick && (
        <>
          <label htmlFor={id} className={text.body}>
            Type <strong className={text.code}>{plan.confirmation}</strong> to
            confirm
          </label>
          <OutlinedInput
            id={id}
            margin="dense"
            className={classes.input}
            value={input}
            error={isWrong}
            readOnly={starting}
            autoComplete="off"
            aria-describedby={`${id}-hint`}
            inputProps={{ spellCheck: false, autoCapitalize: 'none' }}
            onChange={event => setInput(event.target.value)}
            onFocus={() => setIsTyping(true)}
            onBlur={() => setIsTyping(false)}
            onKeyDown={({ key }) => setIsTyping(key !== 'Enter')}
          />
        </>
      )}
      <DialogButtons aside={hint}>
        <SmallButton
          type="submit"
          size="medium"
          variant="contained"
          color="primary"
          className={removes ? classes.removes : undefined}
          disabled={!isReady}
          // A plan can arrive under the second half of a double click.
          onClick={event => event.detail > 1 && event.preventDefault()}
          // Disabling it would drop the focus.
          aria-disabled={starting || !isReady}
        >
          {starting ? (isRequest && 'Asking…') || 'Starting…' : verb}
        </SmallButton>
      </DialogButtons>
    </form>
  );
}
