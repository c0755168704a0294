import {
  Action,
  ComponentPart,
  EntityClusterHealth,
  nameOfPart,
  OperationState,
} from 'backstage-plugin-reconciliation-health-common';
import { ActionRequest } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { useOperations } from '../../actions/useOperations';
import { useUnavailability } from '../../actions/useUnavailability';
import { ActionButton } from '../actions/ActionButton';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';
import {
  awaitsFinalize,
  clustersToRemoveIn,
  PartStanding,
  standingsOf,
} from './deletionStanding';

const UNFINISHED: Partial<Record<OperationState, string>> = {
  running: 'Finalize is offered once the running decommission has succeeded.',
  failed:
    'Finalize is not offered, because the last decommission failed. Decommission again to go on.',
  cancelled:
    'Finalize is not offered, because the last decommission was cancelled.',
  unknown:
    'Finalize is not offered, because the outcome of the last decommission is unknown. Decommission again to go on.',
};

/** Decommission and Finalize, each as one job for all of the entity's clusters. */
export function DeletionActions({
  clusters,
  showCluster,
}: {
  clusters: EntityClusterHealth[];
  showCluster: boolean;
}) {
  const text = useTextStyles();
  const { entityRef } = useActions();
  const { answer, failure } = useOperations();
  const unavailable = useUnavailability();
  const standings = standingsOf(answer?.items ?? [], clusters);

  const jobFor = (
    action: Action,
    names: string[],
    rest: { namespaces?: string[]; part?: ComponentPart },
  ): ActionRequest => {
    const open = names.filter(cluster => !unavailable({ action, cluster }));
    const asked = open.length > 0 ? open : names;
    return {
      entityRef,
      action,
      cluster: asked[0],
      clusters: asked,
      choices: { clusters: names, namespaces: rest.namespaces ?? [] },
      options: rest.part,
    };
  };
  const removable = clustersToRemoveIn(standings, clusters);
  const namespaces = [
    ...new Set(clusters.flatMap(cluster => cluster.namespaces ?? [])),
  ].sort();
  const finalizable = standings.filter(awaitsFinalize);
  const parts = new Map(
    finalizable.map(({ decommission: { part } }) => [nameOfPart(part), part]),
  );

  return (
    <div role="group" aria-label="Deletion actions" className={text.tightStack}>
      <div className={text.row} style={{ gap: 8 }}>
        {removable.length > 0 && (
          <ActionButton
            request={jobFor('decommission', removable, { namespaces })}
          />
        )}
        {[...parts].map(([name, part]) => (
          <ActionButton
            key={name}
            label={`Finalize ${name.replaceAll('`', '')}`.trim()}
            request={jobFor(
              'finalize',
              finalizable
                .filter(one => nameOfPart(one.decommission.part) === name)
                .flatMap(one => one.clusters),
              { part },
            )}
          />
        ))}
      </div>
      {standings.length === 0 && removable.length > 0 && (
        <p className={text.muted}>
          {failure
            ? 'Finalize is not offered, because the history of operations could not be read.'
            : 'Decommission deletes the component, or one environment of it, and keeps its data. Finalize is offered once that has succeeded.'}
        </p>
      )}
      {standings.map(standing => (
        <StandingLine
          key={`${standing.decommission.id}/${standing.clusters}`}
          standing={standing}
          showCluster={showCluster}
          isBesideParts={standings.some(one => one.decommission.part)}
        />
      ))}
    </div>
  );
}

function StandingLine({
  standing,
  showCluster,
  isBesideParts,
}: {
  standing: PartStanding;
  showCluster: boolean;
  isBesideParts: boolean;
}) {
  const text = useTextStyles();
  const { state, part, outcome } = standing.decommission;
  const where = [
    nameOfPart(part) || (isBesideParts && 'the whole component'),
    showCluster && nameClusters(standing.clusters),
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <>
      <p className={text.muted}>
        {where && (
          <strong>
            <Sentence text={`For ${where}: `} />
          </strong>
        )}
        {state === 'succeeded' ? <Achieved {...standing} /> : UNFINISHED[state]}
      </p>
      {(state === 'failed' || state === 'unknown') && outcome && (
        <Notice look="error" title="The last decommission did not succeed">
          <Sentence text={outcome} />
        </Notice>
      )}
    </>
  );
}

function Achieved({ decommission, finalize, isUndone }: PartStanding) {
  const { endedAt, startedAt } = (!isUndone && finalize) || decommission;
  const when = <Ago time={endedAt ?? startedAt} />;
  if (isUndone)
    return (
      <>It was decommissioned {when}, and has been deployed again since.</>
    );
  return finalize ? (
    <>Finalized {when}.</>
  ) : (
    <>
      Decommissioned {when}. Finalize removes what is left: the Application,
      project and namespace, each only if nothing else uses it.
    </>
  );
}
