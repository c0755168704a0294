import type { ReleaseState } from 'backstage-plugin-reconciliation-health-common';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { LeftOut } from '../common/LeftOut';
import { Panel } from '../common/Panel';
import { refId } from '../common/refId';
import type { Status } from '../common/Status';
import { NoneFound } from './NoneFound';
import { ReleaseHistory } from './ReleaseHistory';
import type { SummaryProps } from './SummaryProps';
import { SummaryRow } from '../common/SummaryRow';
import { omittedIn } from './SummaryProps';

const states: Record<ReleaseState, Status> = {
  ready: { look: 'ok', label: 'Ready' },
  progressing: { look: 'working', label: 'Progressing' },
  suspended: { look: 'paused', label: 'Suspended' },
  uninstalling: { look: 'deleting', label: 'Uninstalling' },
  'missing-rollback-target': { look: 'blocked', label: 'No rollback target' },
  'retries-exhausted': { look: 'error', label: 'Out of retries' },
  'pending-lock': { look: 'blocked', label: 'Locked' },
  'frozen-uninstall': { look: 'blocked', label: 'Uninstall frozen' },
  'rolled-back': { look: 'warning', label: 'Rolled back' },
  'source-not-ready': { look: 'warning', label: 'Source not ready' },
  'dependency-not-ready': { look: 'waiting', label: 'Dependency not ready' },
  retrying: { look: 'warning', label: 'Retrying' },
  failed: { look: 'error', label: 'Failed' },
};

export function ReleasesCard({ clusters, showCluster }: SummaryProps) {
  const releases = clusters.flatMap(cluster =>
    cluster.releases.map(release => ({ cluster, release })),
  );
  return (
    <Panel title="Releases">
      {releases.length === 0 ? (
        <NoneFound kind="HelmRelease" clusters={clusters} />
      ) : (
        <DividedList>
          {releases.map(({ cluster, release }) => (
            <SummaryRow
              key={refId(release.ref, cluster.name)}
              name={release.ref.name}
              status={states[release.state]}
              outdated={cluster.stale}
              detail={release.detail}
            >
              <Facts>
                {showCluster && `cluster ${cluster.name}`}
                {release.ref.namespace && `namespace ${release.ref.namespace}`}
                {release.chart && `chart ${release.chart}`}
              </Facts>
              <ReleaseHistory release={release} />
            </SummaryRow>
          ))}
        </DividedList>
      )}
      <LeftOut
        count={omittedIn(clusters, 'releases')}
        noun="release"
        shown="Those that are not ready come first."
      />
    </Panel>
  );
}
