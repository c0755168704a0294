import { RunningTrial } from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { plural } from '../../health/plural';
import { Sentence } from '../common/Sentence';
import { Look } from '../common/Status';

const TICK_MS = 10_000;

function TimeLeft({ endsAt }: { endsAt: string }) {
  useInterval(useUpdate(), TICK_MS);
  const end = DateTime.fromISO(endsAt, { locale: 'en' });
  const { days, hours, minutes } = end.diffNow(['days', 'hours', 'minutes']);
  const parts =
    days > 0
      ? [plural(days, 'day'), plural(hours, 'hour')]
      : [
          hours > 0 && plural(hours, 'hour'),
          plural(Math.max(Math.ceil(minutes), 1), 'minute'),
        ];
  return (
    <>
      <strong>{parts.filter(Boolean).join(' and ')} left.</strong> The removal
      begins on{' '}
      <time dateTime={endsAt}>
        {end.toLocaleString(DateTime.DATETIME_FULL)}
      </time>
      .
    </>
  );
}

/** For the trials of one job. */
export function TrialStanding({ trials }: { trials: RunningTrial[] }) {
  const [endsAt] = trials.map(trial => trial.endsAt).sort();
  const named = [...new Set(trials.flatMap(({ broken }) => broken))].map(
    name => `\`${name}\``,
  );
  const hidden = Math.max(...trials.map(({ hiddenBroken }) => hiddenBroken));
  const broken = [
    ...named,
    ...(hidden > 0
      ? [`${plural(hidden, 'dependent')} that you may not see`]
      : []),
  ];
  return (
    <>
      <p style={{ margin: 0 }}>
        It is switched off, and nothing has been removed.{' '}
        <TimeLeft endsAt={endsAt} />
      </p>
      <p style={{ margin: 0 }}>
        <Sentence
          text={
            broken.length > 0
              ? `Broken since: ${broken.join(', ')}.`
              : 'No known dependent has a new finding.'
          }
        />
      </p>
    </>
  );
}

export function lookOfTrials(trials: RunningTrial[]): Look {
  return trials.some(
    ({ broken, hiddenBroken }) => broken.length + hiddenBroken > 0,
  )
    ? 'warning'
    : 'paused';
}
