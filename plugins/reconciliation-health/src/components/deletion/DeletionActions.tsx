import {
  clustersOf,
  decommissionsIn,
  type OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { useOperations } from '../../actions/useOperations';
import { ActionButton } from '../actions/ActionButton';
import { Ago } from '../common/Ago';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';

const WHY_NOT_FINALIZE = {
  never:
    'Decommission deletes the whole component and keeps its data. Finalize is offered once that has succeeded.',
  running: 'Finalize is offered once the running decommission has succeeded.',
  failed:
    'Finalize is not offered, because the last decommission failed. Decommission again to go on.',
  cancelled:
    'Finalize is not offered, because the last decommission was cancelled.',
  unknown:
    'Finalize is not offered, because the outcome of the last decommission is unknown. Decommission again to go on.',
  unread:
    'Finalize is not offered, because the history of operations could not be read.',
};

/** Decommission and Finalize, for one cluster. */
export function DeletionActions(props: {
  cluster: string;
  showCluster: boolean;
}) {
  const { cluster, showCluster } = props;
  const text = useTextStyles();
  const { entityRef } = useActions();
  const { answer, failure } = useOperations();
  const { decommission: last, finalize: finalized } =
    decommissionsIn(answer?.items ?? [], cluster).at(0) ?? {};
  const partners = last ? clustersOf(last).filter(one => one !== cluster) : [];
  const state = last?.state ?? (failure ? 'unread' : 'never');
  return (
    <div
      role="group"
      aria-label={`Deletion in cluster ${cluster}`}
      className={text.tightStack}
    >
      {showCluster && <strong className={text.body}>Cluster {cluster}</strong>}
      <div className={text.row} style={{ gap: 8 }}>
        <ActionButton
          request={{ entityRef, cluster, action: 'decommission' }}
        />
        {state === 'succeeded' && (
          <ActionButton request={{ entityRef, cluster, action: 'finalize' }} />
        )}
      </div>
      <p className={text.muted}>
        {state === 'succeeded'
          ? last && <Achieved operation={finalized ?? last} />
          : WHY_NOT_FINALIZE[state]}
        {partners.length > 0 &&
          ` The same decommission covers ${nameClusters(partners)}.`}
      </p>
    </div>
  );
}

function Achieved({ operation }: { operation: OperationSummary }) {
  const when = <Ago time={operation.endedAt ?? operation.startedAt} />;
  return operation.action === 'finalize' ? (
    <>Finalized {when}.</>
  ) : (
    <>
      Decommissioned {when}. Finalize removes what is left: the Application,
      project and namespace, each only if nothing else uses it.
    </>
  );
}
