import Skeleton from '@material-ui/lab/Skeleton';
import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import type { LiveResult } from '../../api/useLiveQuery';
import { situationOf } from '../../health/situationOf';
import { healthWordingOf } from '../../health/healthWordingOf';
import { useTextStyles } from '../common/useTextStyles';
import { ClusterList } from './ClusterList';
import { ClusterNotices } from './ClusterNotices';
import { DeletedNotices } from './DeletedNotices';
import { ElsewhereNotice } from './ElsewhereNotice';
import { EnvironmentList } from './EnvironmentList';
import { FailureNotice } from './FailureNotice';
import { HealthHeader } from './HealthHeader';

/** The verdict, and all that limits how far it can be trusted. */
export function HealthStatus({ result }: { result: LiveResult<EntityHealth> }) {
  const text = useTextStyles();
  const { answer } = result;
  const situation = situationOf(result);

  if (situation === 'loading') {
    return (
      <div role="progressbar" aria-label="Loading health" className={text.row}>
        <Skeleton variant="circle" width={48} height={48} />
        <div>
          <Skeleton width={120} height={28} />
          <Skeleton width={240} />
        </div>
      </div>
    );
  }
  return (
    <div className={text.stack}>
      <div
        className={text.row}
        style={{ justifyContent: 'space-between', rowGap: 12 }}
      >
        <HealthHeader {...healthWordingOf(situation, answer)} />
        {answer && !result.failure && (
          <ClusterList clusters={answer.clusters} />
        )}
      </div>
      <EnvironmentList
        environments={answer?.environments}
        outdated={Boolean(result.failure)}
      />
      <FailureNotice result={result} />
      {answer && (
        <DeletedNotices
          clusters={answer.clusters}
          showCluster={answer.clusters.length > 1 || !!answer.elsewhere}
        />
      )}
      {answer && <ElsewhereNotice {...answer} />}
      {answer?.clusters.map(cluster => (
        <ClusterNotices key={cluster.name} cluster={cluster} />
      ))}
    </div>
  );
}
