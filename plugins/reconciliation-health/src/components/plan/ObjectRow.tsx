import type { Ref } from 'backstage-plugin-reconciliation-health-common';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { useOwnCluster } from './ClusterNames';

export function ObjectRow(props: {
  object: Ref;
  status?: Status;
  detail?: string;
}) {
  const { object, status, detail } = props;
  const text = useTextStyles();
  const ownCluster = useOwnCluster();
  const { cluster = ownCluster } = object;
  return (
    <li>
      <div className={text.row} style={{ justifyContent: 'space-between' }}>
        <p className={text.body}>
          {object.kind} <code className={text.code}>{object.name}</code>
          {object.namespace && (
            <span className={text.muted}> in {object.namespace}</span>
          )}
          {cluster && <span className={text.muted}> · cluster {cluster}</span>}
        </p>
        {status && <StatusLabel {...status} />}
      </div>
      {detail && (
        <p className={text.muted}>
          <Sentence text={detail} />
        </p>
      )}
    </li>
  );
}
