import { Content } from '@backstage/core-components';
import { ActionHost } from '../actions/ActionHost';
import { useTextStyles } from '../common/useTextStyles';
import { HistoryCard } from '../operations/HistoryCard';
import { RunningOperations } from '../operations/RunningOperations';
import { RetainedDataCard } from './RetainedDataCard';

/** What outlives an entity: its data, and the records of the user's operations. */
export function RetainedDataContent() {
  const text = useTextStyles();
  return (
    <Content>
      <ActionHost>
        <div className={text.stack} style={{ gap: 24 }}>
          <RunningOperations />
          <RetainedDataCard />
          <HistoryCard title="Your operations" showCluster />
        </div>
      </ActionHost>
    </Content>
  );
}
