import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { DividedList } from '../common/DividedList';
import { Panel } from '../common/Panel';
import { FindingItem } from './FindingItem';

const OPEN_AT_FIRST = 3;

export function FindingsCard({ findings, clusters }: EntityHealth) {
  return (
    <Panel title="Findings">
      <DividedList limit={20}>
        {findings.map((finding, index) => (
          <li key={`${finding.cluster}/${finding.id}`}>
            <FindingItem
              finding={finding}
              showCluster={clusters.length > 1}
              initiallyOpen={
                index < OPEN_AT_FIRST && finding.severity !== 'info'
              }
            />
          </li>
        ))}
      </DividedList>
    </Panel>
  );
}
