import {
  clustersOf,
  type OperationSummary,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { useRunningOperations } from '../../overview/queries';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { nameClusters } from '../common/nameClusters';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { statusOf } from '../operations/operationStatus';
import { whoAndWhen } from '../operations/whoAndWhen';
import { ComponentLink } from './ComponentLink';
import { PagedPanel } from './PagedPanel';
import { ShowProgressButton } from '../operations/ShowProgressButton';

export function OperationsView() {
  const pages = usePages();
  return (
    <PagedPanel
      title="Operations in progress"
      what="the operations"
      result={useRunningOperations(pages.page)}
      pages={pages}
      empty={
        <Notice look="search" title="No operation that you may see is running">
          An operation starts from a finding, on its component’s Health tab.
          Those that have ended are in that tab’s history.
        </Notice>
      }
    >
      {items => (
        <DividedList limit={PER_PAGE}>
          {items.map(operation => (
            <OperationItem key={operation.id} operation={operation} />
          ))}
        </DividedList>
      )}
    </PagedPanel>
  );
}

function OperationItem({ operation }: { operation: OperationSummary }) {
  const { id, entityRef } = operation;
  const text = useTextStyles();
  return (
    <li className={text.row} style={{ justifyContent: 'space-between' }}>
      <div className={text.tightStack}>
        <div className={text.row}>
          <StatusLabel {...statusOf(operation)} />
          <strong className={text.body}>
            <Sentence text={titleOf(operation)} />
          </strong>
        </div>
        <Facts>
          {entityRef && <ComponentLink entityRef={entityRef} />}
          {nameClusters(clustersOf(operation))}
          {whoAndWhen(operation)}
        </Facts>
      </div>
      <ShowProgressButton id={id} />
    </li>
  );
}
