import { Link } from '@backstage/core-components';
import {
  clustersOf,
  hasStarted,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { useJob } from '../../actions/useJob';
import { useHealthTabLink } from '../../overview/useHealthTabLink';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { Working } from '../actions/Working';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { ClusterSection } from '../plan/ClusterSection';
import { CancelControls } from './CancelControls';
import { OperationDetails } from './OperationDetails';
import { RequestControls } from './RequestControls';
import { RequestDetails } from './RequestDetails';
import { whoAndWhen } from './whoAndWhen';

export function OperationView({ id }: { id: string }) {
  const { answer: operations = [], failure, refresh } = useJob(id);
  const operation =
    operations.find(({ state }) => state === 'running') ?? operations.at(0);
  const [cluster, ...otherClusters] = new Set(operations.flatMap(clustersOf));
  const { entityRef } = useActions();
  const home = operation?.entityRef;
  if (entityRef && home && home.toLowerCase() !== entityRef.toLowerCase())
    return <Elsewhere id={id} entityRef={home} />;

  const isRequest = operation !== undefined && !hasStarted(operation);
  const mayCancel =
    operation?.state === 'running' && operation.rights?.mayCancel !== false;
  return (
    <DialogFrame
      subject={operation && { ...operation, cluster, otherClusters }}
      facts={operation && whoAndWhen(operation)}
      stage={operation?.state ?? 'loading'}
      footer={
        (isRequest && (
          <RequestControls operations={operations} onChange={refresh} />
        )) ||
        (mayCancel && (
          <CancelControls operations={operations} onCancelled={refresh} />
        )) || <DialogButtons />
      }
    >
      {!operation && !failure && <Working>Loading the operation.</Working>}
      {failure && (
        <div role="alert">
          <Notice
            look={failure.forbidden ? 'locked' : 'offline'}
            title={
              operation
                ? 'This may be out of date'
                : 'The operation cannot be shown'
            }
            action={<SmallButton onClick={refresh}>Try again</SmallButton>}
          >
            <Sentence text={failure.message} />
          </Notice>
        </div>
      )}
      {isRequest && <RequestDetails operations={operations} />}
      {!isRequest &&
        operations.map(one => (
          <ClusterSection
            key={one.id}
            of={one}
            isOnly={operations.length === 1}
          >
            <OperationDetails operation={one} />
          </ClusterSection>
        ))}
    </DialogFrame>
  );
}

/** Over this page, its steps and its Cancel button would pass for this entity's. */
function Elsewhere({ id, entityRef }: { id: string; entityRef: string }) {
  const tab = useHealthTabLink()(entityRef);
  return (
    <DialogFrame stage="elsewhere" footer={<DialogButtons />}>
      <Notice look="search" title="This operation belongs to another entity">
        <Link to={`${tab}?${new URLSearchParams({ operation: id })}`}>
          Open it on the page of {shortRef(entityRef)}
        </Link>
      </Notice>
    </DialogFrame>
  );
}
