import {
  type EntityClusterHealth,
  isHelmRecordsGap,
} from 'backstage-plugin-reconciliation-health-common';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';

/** For a component of a plain Helm release, where the scan cannot see what Helm has recorded. */
export function HelmRecordsNotice({
  cluster,
}: {
  cluster: EntityClusterHealth;
}) {
  const gap = cluster.notChecked.find(isHelmRecordsGap);
  if (!gap) return null;
  return (
    <Notice
      look="unknown"
      title={`Helm’s records are not read in cluster ${cluster.name}`}
    >
      <div>
        <Sentence text={gap.reason} />
      </div>
      <div>
        <Sentence text="Reading them is optional, and the Helm chart’s `reader.helmRecords` or `rbac/read-helm.yaml` grants it. A scan asks only for the labels of Helm’s Secrets, but RBAC cannot limit the rule to those: the account could then read every Secret." />
      </div>
    </Notice>
  );
}
