import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { DividedList } from '../common/DividedList';
import { LeftOut } from '../common/LeftOut';
import { Panel } from '../common/Panel';
import { FindingItem } from './FindingItem';
import { useLinkedFinding } from './useLinkedFinding';

const OPEN_AT_FIRST = 3;
const SHOWN_AT_FIRST = 20;

export function FindingsCard({
  findings,
  findingsOmitted,
  clusters,
}: EntityHealth) {
  const isLinked = useLinkedFinding();
  const linked = isLinked ? findings.findIndex(isLinked) : -1;
  return (
    <Panel title="Findings">
      <DividedList limit={Math.max(SHOWN_AT_FIRST, linked + 1)}>
        {findings.map((finding, index) => (
          <li key={`${finding.cluster}/${finding.id}`}>
            <FindingItem
              finding={finding}
              showCluster={clusters.length > 1}
              isLinked={index === linked}
              initiallyOpen={
                index < OPEN_AT_FIRST &&
                finding.severity !== 'info' &&
                !finding.silence
              }
            />
          </li>
        ))}
      </DividedList>
      <LeftOut
        count={findingsOmitted}
        noun="finding"
        shown="The worst are shown."
      />
    </Panel>
  );
}
