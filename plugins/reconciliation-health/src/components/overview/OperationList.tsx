import {
  clustersOf,
  hasStarted,
  OperationSummary,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { PER_PAGE } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';
import { ReasonAndDecisions } from '../operations/ReasonAndDecisions';
import { ShowProgressButton } from '../operations/ShowProgressButton';
import { statusOf } from '../operations/operationStatus';
import { whoAndWhen } from '../operations/whoAndWhen';
import { ComponentLink } from './ComponentLink';

export function OperationList({ items }: { items: OperationSummary[] }) {
  return (
    <DividedList limit={PER_PAGE}>
      {items.map(operation => (
        <OperationItem key={operation.id} operation={operation} />
      ))}
    </DividedList>
  );
}

function OperationItem({ operation }: { operation: OperationSummary }) {
  const { id, entityRef } = operation;
  const text = useTextStyles();
  const further = hasStarted(operation)
    ? 0
    : (operation.approval?.operationIds.length ?? 1) - 1;
  return (
    <li className={text.row} style={{ justifyContent: 'space-between' }}>
      <div className={text.tightStack}>
        <div className={text.row}>
          <StatusLabel {...statusOf(operation)} />
          <strong className={text.body}>
            <Sentence text={titleOf(operation)} />
          </strong>
        </div>
        <ReasonAndDecisions {...operation} />
        <Facts>
          {entityRef && <ComponentLink entityRef={entityRef} />}
          {nameClusters(clustersOf(operation))}
          {further > 0 && `and ${plural(further, 'more cluster')}`}
          {whoAndWhen(operation)}
        </Facts>
      </div>
      <ShowProgressButton
        id={id}
        label={hasStarted(operation) ? undefined : 'Review'}
      />
    </li>
  );
}
