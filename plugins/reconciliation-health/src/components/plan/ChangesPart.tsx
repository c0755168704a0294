import type { Plan } from 'backstage-plugin-reconciliation-health-common';
import { DifferenceList } from '../common/DifferenceList';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

export function ChangesPart({
  changes,
}: {
  changes: NonNullable<Plan['changes']>;
}) {
  return (
    <Part title="What changes">
      <p className={useTextStyles().body}>
        <Sentence text={changes.summary} />
      </p>
      <DifferenceList differences={changes.differences} />
    </Part>
  );
}
