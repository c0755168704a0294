import { makeStyles } from '@material-ui/core/styles';
import { MAX_SILENCE_DAYS } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { type ChangeEvent, type FormEvent, useId, useState } from 'react';
import { useChange } from '../../api/useChange';
import { plural } from '../../health/plural';
import { useClusters } from '../../overview/queries';
import { ChangeFailure } from '../common/ChangeFailure';
import { Field } from '../common/Field';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';

const MAX_REASON_LENGTH = 1000;
const USUAL_LENGTH = { hours: 2 };
const NAMESPACE = /^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)?$/;

const useStyles = makeStyles(theme => ({
  fields: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(220px, 100%), 1fr))',
    gap: theme.spacing(2),
  },
}));

const blank = () => ({
  cluster: '',
  namespace: '',
  start: '',
  end: DateTime.now().plus(USUAL_LENGTH).toFormat("yyyy-MM-dd'T'HH:mm"),
  reason: '',
});

export function WindowForm({
  covers,
  onAdded,
}: {
  covers: 'all' | 'own';
  onAdded(): void;
}) {
  const text = useTextStyles();
  const classes = useStyles();
  const id = useId();
  const clusters = useClusters().answer?.items.map(({ name }) => name) ?? [];
  const [draft, setDraft] = useState(blank);
  const [wasSent, setWasSent] = useState(false);
  const { send, isBusy, failure } = useChange(() => {
    setDraft(blank());
    setWasSent(false);
    onAdded();
  });

  // With several clusters, a default could silence the wrong one.
  const cluster = draft.cluster || (clusters.length === 1 ? clusters[0] : '');
  const [namespace, reason] = [draft.namespace.trim(), draft.reason.trim()];
  const start = draft.start ? new Date(draft.start) : undefined;
  const end = new Date(draft.end);
  const isAhead = end.getTime() > Math.max(Date.now(), start?.getTime() ?? 0);
  const isWithinLimit =
    end <
    DateTime.now()
      .plus({ hours: 24 * MAX_SILENCE_DAYS })
      .toJSDate();
  const problems: Partial<typeof draft> = {
    cluster: cluster ? undefined : 'Choose a cluster.',
    namespace: NAMESPACE.test(namespace)
      ? undefined
      : 'Give one namespace’s name, in lower case.',
    end:
      isAhead && isWithinLimit
        ? undefined
        : `Choose a time in the future, after the start and within ${MAX_SILENCE_DAYS} days.`,
    reason: reason ? undefined : 'Give a reason.',
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    setWasSent(true);
    const [wrong] = Object.entries(problems).find(([, one]) => one) ?? [];
    if (wrong) document.getElementById(`${id}-${wrong}`)?.focus();
    else
      send(api =>
        api.createMaintenanceWindow({
          cluster,
          namespace: namespace || undefined,
          reason,
          startsAt: start?.toISOString(),
          until: end.toISOString(),
        }),
      );
  };
  const field = (name: keyof typeof draft) => ({
    id: `${id}-${name}`,
    value: draft[name],
    problem: wasSent ? problems[name] : undefined,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      setDraft({ ...draft, [name]: target.value }),
  });

  return (
    <form noValidate className={text.stack} onSubmit={submit}>
      <p className={text.muted}>
        It covers{' '}
        {covers === 'all'
          ? 'every component'
          : 'the components of your own groups'}
        . Their owners hear of what is still open when it ends.
      </p>
      <div className={classes.fields}>
        <Field
          {...field('cluster')}
          value={cluster}
          label="Cluster"
          hint="Where the work is done."
          select
          SelectProps={{ native: true }}
        >
          {clusters.length !== 1 && <option value="">Choose one</option>}
          {clusters.map(name => (
            <option key={name}>{name}</option>
          ))}
        </Field>
        <Field
          {...field('namespace')}
          label="Namespace"
          hint="Leave it empty for the whole cluster."
        />
        <Field
          {...field('start')}
          type="datetime-local"
          label="Start"
          hint="Leave it empty to start now."
        />
        <Field
          {...field('end')}
          type="datetime-local"
          label="End"
          hint={`In your time zone, within ${MAX_SILENCE_DAYS} days.`}
        />
      </div>
      <Field
        {...field('reason')}
        label="Reason"
        hint={`Everyone who sees a finding that it covers can read this. Up to ${plural(
          MAX_REASON_LENGTH,
          'character',
        )}.`}
        inputProps={{ maxLength: MAX_REASON_LENGTH }}
      />
      <ChangeFailure failure={failure} />
      <div>
        <SmallButton
          type="submit"
          variant="contained"
          color="primary"
          aria-disabled={isBusy}
        >
          Add window
        </SmallButton>
      </div>
    </form>
  );
}
