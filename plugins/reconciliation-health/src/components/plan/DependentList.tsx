import {
  Dependent,
  Dependents,
  RunningTrial,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { Status } from '../common/Status';
import { SummaryRow } from '../common/SummaryRow';
import { useTextStyles } from '../common/useTextStyles';

function statusOf(
  { name, isLive }: Dependent,
  trial: RunningTrial | undefined,
): Status {
  if (trial?.broken.includes(name))
    return { look: 'error', label: 'Broken since' };
  return isLive
    ? { look: 'info', label: 'Live' }
    : { look: 'paused', label: 'Idle' };
}

export function DependentList({
  dependents,
  trial,
}: {
  dependents?: Dependents;
  trial?: RunningTrial;
}) {
  const text = useTextStyles();
  if (!dependents) return null;
  const { items, hidden, notSeen } = dependents;
  return (
    <Part title="Who depends on it">
      {items.length === 0 && !hidden && (
        <p className={text.body}>No dependent was found.</p>
      )}
      {items.length > 0 && (
        <DividedList label="Dependents" dense>
          {items.map(dependent => (
            <SummaryRow
              key={dependent.name}
              name={
                dependent.entityRef
                  ? shortRef(dependent.entityRef)
                  : dependent.name
              }
              status={statusOf(dependent, trial)}
              outdated={false}
              detail={dependent.evidence.join(' ')}
            >
              <Facts>
                {dependent.owners.length > 0
                  ? `owned by ${dependent.owners.map(shortRef).join(', ')}`
                  : 'no owner is known, so nobody is notified'}
              </Facts>
            </SummaryRow>
          ))}
        </DividedList>
      )}
      {hidden && (
        <p className={text.body}>
          {items.length > 0 && 'And '}
          {plural(hidden.count, 'dependent')} that you may not see,{' '}
          {hidden.live} live.
        </p>
      )}
      <p className={text.muted}>
        <Sentence text={notSeen.join(' ')} />
      </p>
    </Part>
  );
}
