import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';
import { awaitsFirstScan } from '../../health/situationOf';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { GapList } from './GapList';
import { SetupLink } from './SetupLink';

/** Says what could not be seen in a cluster, where that bears on the verdict. */
export function ClusterNotices({ cluster }: { cluster: EntityClusterHealth }) {
  const { name, error, observedAt } = cluster;
  if (cluster.missing) {
    return (
      <Notice
        look="offline"
        title={`Cluster ${name} is missing`}
        action={<SetupLink />}
      >
        <div>{error}</div>
        {observedAt && (
          <div>
            What you see of it here was observed <Ago time={observedAt} />.
          </div>
        )}
      </Notice>
    );
  }
  if (!cluster.scannable) {
    return (
      <Notice
        look="unknown"
        title={`Cluster ${name} cannot be scanned`}
        action={<SetupLink />}
      >
        {error}
      </Notice>
    );
  }
  if (awaitsFirstScan(cluster)) return null;

  const gaps = cluster.notChecked.filter(gap => gap.needed);
  return (
    <>
      {(cluster.stale || error) && (
        <Notice
          look="offline"
          action={<SetupLink />}
          title={
            observedAt ? (
              <>
                Cluster {name} was last observed <Ago time={observedAt} />
              </>
            ) : (
              `Cluster ${name} has never been read`
            )
          }
        >
          <div>{error ?? 'No scan has finished since then.'}</div>
          {observedAt && <div>What you see of it here is from that time.</div>}
        </Notice>
      )}
      {gaps.length > 0 && (
        <Notice
          look="warning"
          title={`Not checked in cluster ${name}`}
          action={<SetupLink />}
        >
          A problem with these kinds would not show here.
          <GapList gaps={gaps} />
        </Notice>
      )}
    </>
  );
}
