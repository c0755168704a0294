import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { MAX_SILENCE_DAYS } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import { type FormEvent, useId, useState } from 'react';
import { leadOf } from '../../health/leadOf';
import { plural } from '../../health/plural';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame, type DialogHeading } from '../actions/DialogFrame';
import { ChangeFailure } from '../common/ChangeFailure';
import { Field } from '../common/Field';
import { formatMoment } from '../common/formatMoment';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ownSilenceOf } from './ownSilenceOf';
import { useSilenceChanges } from './useSilenceChanges';

const MAX_REASON_LENGTH = 1000;
const USUAL_LENGTH = { weeks: 1 };

export function SilenceForm(props: {
  finding: EntityFinding;
  heading: DialogHeading;
}) {
  const { summary } = props.finding;
  const silence = ownSilenceOf(props.finding);
  const text = useTextStyles();
  const id = useId();
  const { save, end, isBusy, failure } = useSilenceChanges(props.finding);
  const now = DateTime.now();
  const [reason, setReason] = useState(silence?.reason ?? '');
  const presentEnd = silence && DateTime.fromISO(silence.until);
  const [lastDay, setLastDay] = useState(
    dayOf(presentEnd ?? now.plus(USUAL_LENGTH)),
  );
  const [wasSent, setWasSent] = useState(false);

  // It may have been set in another time zone, and moves only if another day is chosen.
  const keptEnd =
    presentEnd && dayOf(presentEnd) === lastDay ? presentEnd : undefined;
  const until = keptEnd ?? DateTime.fromISO(lastDay).endOf('day');
  // A whole day has to fit under the limit, also where the clocks change.
  const latestDay = now
    .plus({ hours: 24 * MAX_SILENCE_DAYS })
    .minus({ days: 1 });
  const limit = latestDay.setLocale('en').toLocaleString(DateTime.DATE_MED);
  const isTooLate = !keptEnd && until > latestDay.endOf('day');
  const problems = {
    reason: reason.trim() ? undefined : 'Give a reason.',
    day:
      until > now && !isTooLate
        ? undefined
        : `Choose a day from today to ${limit}.`,
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    setWasSent(true);
    const [wrong] = Object.entries(problems).find(([, one]) => one) ?? [];
    if (wrong) document.getElementById(`${id}-${wrong}`)?.focus();
    else save({ reason: reason.trim(), until: until.toJSDate().toISOString() });
  };

  const endButton = silence && (
    <SmallButton size="medium" aria-disabled={isBusy} onClick={end}>
      End silence now
    </SmallButton>
  );
  return (
    <DialogFrame
      {...props.heading}
      stage="silence"
      footer={
        <DialogButtons aside={endButton}>
          <SmallButton
            type="submit"
            form={id}
            size="medium"
            variant="contained"
            color="primary"
            aria-disabled={isBusy}
          >
            {silence ? 'Save' : 'Silence'}
          </SmallButton>
        </DialogButtons>
      }
    >
      <div className={text.tightStack}>
        <strong className={text.body}>
          <Sentence text={leadOf(summary)} />
        </strong>
        <p className={text.body}>
          While it is silenced, this entity’s owners get no notification of it.
          It stays on the page, and the entity’s health does not change.
        </p>
      </div>
      <form id={id} noValidate className={text.stack} onSubmit={submit}>
        <Field
          id={`${id}-reason`}
          label="Reason"
          hint={`Everyone who sees the finding can read this. Up to ${plural(
            MAX_REASON_LENGTH,
            'character',
          )}.`}
          problem={wasSent ? problems.reason : undefined}
          inputProps={{ maxLength: MAX_REASON_LENGTH }}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <Field
          id={`${id}-day`}
          type="date"
          label="Last day"
          hint={`${
            keptEnd
              ? `The silence ends on ${formatMoment(keptEnd.toISO() ?? '')}`
              : 'The silence ends at midnight after it'
          }, in your time zone. The latest day is ${limit}.`}
          problem={wasSent ? problems.day : undefined}
          inputProps={{ min: dayOf(now), max: dayOf(latestDay) }}
          value={lastDay}
          onChange={({ target }) => setLastDay(target.value)}
        />
      </form>
      <ChangeFailure failure={failure} />
    </DialogFrame>
  );
}

function dayOf(time: DateTime): string {
  return time.toISODate() ?? '';
}
