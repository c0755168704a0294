import type { NotChecked } from 'backstage-plugin-reconciliation-health-common';
import { Sentence } from '../common/Sentence';

/** Kinds that were not read, gathered by reason. */
export function GapList({ gaps }: { gaps: NotChecked[] }) {
  const reasons = [...new Set(gaps.map(gap => gap.reason))];
  return (
    <ul style={{ margin: '4px 0 0', paddingLeft: 20, listStyle: 'disc' }}>
      {reasons.map(reason => (
        <li key={reason}>
          <strong>
            {gaps
              .filter(gap => gap.reason === reason)
              .map(gap => gap.kind)
              .join(', ')}
          </strong>
          : <Sentence text={reason} />
        </li>
      ))}
    </ul>
  );
}
