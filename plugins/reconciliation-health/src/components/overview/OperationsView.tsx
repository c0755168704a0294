import { useRunningOperations } from '../../overview/queries';
import { usePages } from '../../overview/usePages';
import { Notice } from '../common/Notice';
import { AuditPanel } from './AuditPanel';
import { OperationList } from './OperationList';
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
        {items => <OperationList items={items} />}
      </PagedPanel>
      <AuditPanel />
    </>
  );
}
