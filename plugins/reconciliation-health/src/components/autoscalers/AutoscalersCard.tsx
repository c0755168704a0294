import type { AutoscalerSummary } from 'backstage-plugin-reconciliation-health-common';
import { useEntityAutoscalers } from '../../health/useEntityAutoscalers';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { LeftOut } from '../common/LeftOut';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { refId } from '../common/refId';
import type { Status } from '../common/Status';
import { useTextStyles } from '../common/useTextStyles';
import type { SummaryProps } from '../summaries/SummaryProps';
import { SummaryRow } from '../common/SummaryRow';
import { omittedIn } from '../summaries/SummaryProps';
import { ReplicaHistory } from './ReplicaHistory';

const verdicts: Record<AutoscalerSummary['verdict'], Status> = {
  stable: { look: 'ok', label: 'Stable' },
  waiting: { look: 'waiting', label: 'Waiting' },
  flapping: { look: 'warning', label: 'Flapping' },
  contested: { look: 'warning', label: 'Contested' },
  'no-metrics': { look: 'offline', label: 'No metrics' },
  saturated: { look: 'warning', label: 'At its maximum' },
  'cannot-scale': { look: 'blocked', label: 'Cannot scale' },
  disabled: { look: 'paused', label: 'Off' },
};

export function AutoscalersCard({ clusters, showCluster }: SummaryProps) {
  const { answer, failure } = useEntityAutoscalers();
  const histories = new Map(
    answer?.items.map(item => [refId(item.ref, item.cluster), item.history]),
  );
  return (
    <Panel title="Autoscalers">
      <div className={useTextStyles().stack}>
        {failure && (
          <Notice
            look="offline"
            title={
              answer
                ? 'The history may be out of date'
                : 'The history could not be loaded'
            }
          >
            {failure.message}
          </Notice>
        )}
        <DividedList>
          {clusters.flatMap(cluster =>
            cluster.autoscalers.map(
              ({ ref, target, verdict, detail, state }) => {
                const id = refId(ref, cluster.name);
                const history = histories.get(id);
                return (
                  <SummaryRow
                    key={id}
                    name={ref.name}
                    status={verdicts[verdict]}
                    outdated={cluster.stale}
                    detail={detail}
                  >
                    <Facts>
                      {showCluster && `cluster ${cluster.name}`}
                      {ref.namespace && `namespace ${ref.namespace}`}
                      {target && `scales ${target.kind} ${target.name}`}
                      {`minimum ${state.minReplicas}`}
                      {state.maxReplicas !== undefined &&
                        `maximum ${state.maxReplicas}`}
                    </Facts>
                    {history && (
                      <ReplicaHistory name={ref.name} history={history} />
                    )}
                  </SummaryRow>
                );
              },
            ),
          )}
        </DividedList>
      </div>
      <LeftOut
        count={omittedIn(clusters, 'autoscalers')}
        noun="autoscaler"
        shown="Those that are not stable come first."
      />
    </Panel>
  );
}
