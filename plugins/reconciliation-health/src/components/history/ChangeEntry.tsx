import type { EntityChange } from 'backstage-plugin-reconciliation-health-common';
import { CommitLink } from '../common/CommitLink';
import { DifferenceList } from '../common/DifferenceList';
import { Facts } from '../common/Facts';
import { Sentence } from '../common/Sentence';
import { TimelineRow } from './TimelineRow';

const labels: Record<EntityChange['type'], string> = {
  rollout: 'Rollout',
  helm: 'Helm',
  sync: 'Sync',
};

export function ChangeEntry(props: {
  at: string;
  change: EntityChange;
  showCluster: boolean;
}) {
  const { type, failed, summary, differences, commit, cluster, ref } =
    props.change;
  return (
    <TimelineRow
      at={props.at}
      status={{ look: failed ? 'error' : 'changed', label: labels[type] }}
      title={<Sentence text={summary} />}
    >
      <DifferenceList differences={differences} />
      <Facts>
        {commit?.url && (
          <span>
            commit <CommitLink commit={commit} />
          </span>
        )}
        {ref.namespace && `namespace ${ref.namespace}`}
        {props.showCluster && `cluster ${cluster}`}
      </Facts>
    </TimelineRow>
  );
}
