import LinearProgress from '@material-ui/core/LinearProgress';
import { useTheme } from '@material-ui/core/styles';
import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Panel } from '../common/Panel';
import { refId } from '../common/refId';
import { useTextStyles } from '../common/useTextStyles';
import { DeletionActions } from '../deletion/DeletionActions';
import { memberStates } from '../deletion/memberStates';
import type { SummaryProps } from './SummaryProps';
import { SummaryRow } from '../common/SummaryRow';

export function DeletionCard({ clusters, showCluster }: SummaryProps) {
  const text = useTextStyles();
  const deleting = clusters.filter(c => c.deletion.phase !== 'active');
  // A hub holds only the root, which is not counted.
  const shown = deleting.filter(
    ({ deletion }) => deletion.phase !== 'deleted' && deletion.counts.total > 0,
  );
  return (
    <Panel title="Deletion">
      <div className={text.stack}>
        {deleting.length === 0 &&
          clusters.length > 0 &&
          !clusters.some(({ trial }) => trial) && (
            <p className={text.muted}>
              {clusters.some(cluster => cluster.stale)
                ? 'Nothing was being deleted when last observed.'
                : 'Nothing is being deleted.'}
            </p>
          )}
        {shown.map(cluster => (
          <Deletion
            key={cluster.name}
            cluster={cluster}
            showCluster={showCluster}
          />
        ))}

        <DeletionActions clusters={clusters} showCluster={showCluster} />
      </div>
    </Panel>
  );
}

function Deletion(props: {
  cluster: EntityClusterHealth;
  showCluster: boolean;
}) {
  const { name, stale, deletion } = props.cluster;
  const { counts, remaining, since, whole } = deletion;
  const text = useTextStyles();
  const { palette } = useTheme();
  const progress = `${counts.gone} of ${plural(counts.total, 'object')} gone`;
  const unlisted = counts.total - counts.gone - remaining.length;
  return (
    <>
      <div className={text.tightStack}>
        <p className={text.body}>
          <strong>{progress}.</strong>
          {!whole && ' The rest of the component stays.'}
        </p>
        <LinearProgress
          variant="determinate"
          aria-label={progress}
          value={counts.total ? (100 * counts.gone) / counts.total : 100}
          // A tinted track would look full while nothing is gone.
          style={{ height: 6, borderRadius: 3, background: palette.divider }}
        />
        <Facts>
          {props.showCluster && `cluster ${name}`}
          {counts.blocked > 0 && `${counts.blocked} blocked`}
          {counts.terminating > 0 && `${counts.terminating} terminating`}
          {counts.waiting > 0 && `${counts.waiting} waiting`}
          {since && (
            <span>
              began <Ago time={since} />
            </span>
          )}
        </Facts>
      </div>
      {remaining.length > 0 && (
        <DividedList>
          {remaining.map(({ ref, state, waitsFor }) => (
            <SummaryRow
              key={refId(ref)}
              name={`${ref.kind} ${ref.name}`}
              status={memberStates[state]}
              outdated={stale}
              detail={waitsFor}
            />
          ))}
        </DividedList>
      )}
      {unlisted > 0 && (
        <p className={text.muted}>
          {plural(unlisted, 'more object')} not listed.
        </p>
      )}
    </>
  );
}
