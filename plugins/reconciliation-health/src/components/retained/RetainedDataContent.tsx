import { Content } from '@backstage/core-components';
import { ActionHost } from '../host/ActionHost';
import { useTextStyles } from '../common/useTextStyles';
import { TimelineCard } from '../history/TimelineCard';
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
          <TimelineCard title="Your operations" showCluster />
        </div>
      </ActionHost>
    </Content>
  );
}
