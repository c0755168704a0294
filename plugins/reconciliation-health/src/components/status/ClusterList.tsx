import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { awaitsFirstScan } from '../../health/situationOf';
import { healthWordingOf } from '../../health/healthWordingOf';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import type { Status } from '../common/Status';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';

function statusOf(cluster: EntityClusterHealth): Status {
  if (cluster.missing) return { look: 'offline', label: 'Missing' };
  if (!cluster.scannable) return { look: 'unknown', label: 'Not scanned' };
  if (awaitsFirstScan(cluster)) return { look: 'waiting', label: 'Waiting' };
  if (cluster.stale) return { look: 'offline', label: 'Stale' };
  if (cluster.objectCount === 0) return { look: 'search', label: 'No match' };
  return healthWordingOf(cluster.health);
}

export function ClusterList({ clusters }: { clusters: EntityClusterHealth[] }) {
  const text = useTextStyles();
  if (clusters.length === 0) return null;
  return (
    <ul
      aria-label="Clusters"
      className={text.tightStack}
      style={{ margin: 0, padding: 0 }}
    >
      {clusters.map(cluster => (
        <li
          key={cluster.name}
          className={text.row}
          style={{ justifyContent: 'space-between' }}
        >
          <Facts>
            <span>
              Cluster <strong>{cluster.name}</strong>
            </span>
            {cluster.observedAt && plural(cluster.objectCount, 'object')}
            {cluster.deploysTo && `deploys to ${cluster.deploysTo.join(', ')}`}
            {cluster.observedAt && (
              <span>
                observed <Ago time={cluster.observedAt} />
              </span>
            )}
          </Facts>
          {clusters.length > 1 && <StatusLabel {...statusOf(cluster)} />}
        </li>
      ))}
    </ul>
  );
}
