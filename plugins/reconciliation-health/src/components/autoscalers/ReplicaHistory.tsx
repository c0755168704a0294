import type { ReplicaChange } from 'backstage-plugin-reconciliation-health-common';
import { useState } from 'react';
import { Ago } from '../common/Ago';
import { Disclosure } from '../common/Disclosure';
import { useTableStyles } from '../common/useTableStyles';
import { useTextStyles } from '../common/useTextStyles';
import { ChangeDetails } from './ChangeDetails';
import { describeChange, describeMetrics, formatTime } from './changeWording';
import { ReplicaChart } from './ReplicaChart';

/** More would be too close together to choose from. The table has them all. */
const MAX_CHARTED = 40;

export function ReplicaHistory(props: {
  name: string;
  history: ReplicaChange[];
}) {
  const { name, history } = props;
  const text = useTextStyles();
  const { table } = useTableStyles();
  // By time, so that a choice holds while new changes arrive.
  const [chosenAt, setChosenAt] = useState<string>();
  const changes = history.slice(-MAX_CHARTED);
  const chosen = changes.find(({ at }) => at === chosenAt) ?? changes.at(-1);
  if (!chosen || changes.every(({ from }) => from === undefined)) {
    return (
      <p className={text.muted}>
        No change of replicas has been recorded
        {chosen && (
          <>
            {' '}
            since it was first seen, <Ago time={chosen.at} />
          </>
        )}
        .
      </p>
    );
  }
  return (
    <div className={text.stack}>
      <ReplicaChart
        label={`Replica changes of ${name}`}
        changes={changes}
        chosen={chosen}
        onChoose={({ at }) => setChosenAt(at)}
      />
      <ChangeDetails change={chosen} />
      <Disclosure title="All changes as a table">
        <table className={table} aria-label={`Replica changes of ${name}`}>
          <thead>
            <tr>
              <th scope="col">When</th>
              <th scope="col">Change</th>
              <th scope="col">Metrics</th>
            </tr>
          </thead>
          <tbody>
            {[...history].reverse().map(change => (
              <tr key={change.at}>
                <td>{formatTime(change.at)}</td>
                <td>{describeChange(change)}</td>
                <td>{describeMetrics(change.state.metrics)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Disclosure>
    </div>
  );
}
