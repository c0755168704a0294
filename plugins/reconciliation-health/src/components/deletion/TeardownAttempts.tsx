import type {
  OperationStep,
  TeardownAttempt,
} from 'backstage-plugin-reconciliation-health-common';
import { DateTime } from 'luxon';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Part } from '../common/Part';
import type { Status } from '../common/Status';
import { SummaryRow } from '../common/SummaryRow';

const states: Record<TeardownAttempt['state'], Status> = {
  running: { look: 'working', label: 'Running' },
  succeeded: { look: 'ok', label: 'Succeeded' },
  failed: { look: 'error', label: 'Failed' },
  unknown: { look: 'unknown', label: 'Outcome unknown' },
  'template-missing': { look: 'error', label: 'Template missing' },
  'image-missing': { look: 'error', label: 'Image missing' },
  'not-starting': { look: 'warning', label: 'Not starting' },
};

/** Newest first. */
export function TeardownAttempts({ step }: { step: OperationStep }) {
  const attempts = [...(step.attempts ?? [])].reverse();
  if (attempts.length === 0) return null;
  return (
    <Part title="Teardown attempts">
      <DividedList label="Teardown attempts" limit={2} dense>
        {attempts.map(({ number, state, detail, at, retryAt }, index) => (
          <SummaryRow
            key={number}
            name={`Attempt ${number}`}
            status={states[state]}
            outdated={false}
            detail={detail}
          >
            <Facts>
              <Ago time={at} />
              {retryAt && index === 0 && step.state === 'running' && (
                <NextAttempt time={retryAt} />
              )}
            </Facts>
          </SummaryRow>
        ))}
      </DividedList>
    </Part>
  );
}

function NextAttempt({ time }: { time: string }) {
  useInterval(useUpdate(), 1000);
  const then = DateTime.fromISO(time, { locale: 'en' });
  const isAhead = then.diffNow().toMillis() >= 1000;
  return (
    <strong>
      next attempt{' '}
      <time dateTime={time}>{isAhead ? then.toRelative() : 'is due'}</time>
    </strong>
  );
}
