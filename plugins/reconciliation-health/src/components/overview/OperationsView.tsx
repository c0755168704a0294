import { useRunningOperations } from '../../overview/queries';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Notice } from '../common/Notice';
import { AuditPanel } from './AuditPanel';
import { OperationItem } from './OperationItem';
import { PagedPanel } from './PagedPanel';

export function OperationsView() {
  const pages = usePages();
  return (
    <>
      <PagedPanel
        title="Operations in progress"
        what="the operations"
        result={useRunningOperations(pages.page)}
        pages={pages}
        empty={
          <Notice
            look="search"
            title="No operation that you may see is running"
          >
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
      <AuditPanel />
    </>
  );
}
