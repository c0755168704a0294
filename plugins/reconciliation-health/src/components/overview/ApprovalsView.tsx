import { useApprovals } from '../../overview/queries';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Notice } from '../common/Notice';
import { OperationItem } from './OperationItem';
import { PagedPanel } from './PagedPanel';

export function ApprovalsView() {
  const pages = usePages();
  return (
    <PagedPanel
      title="Waiting for your approval"
      what="the requests"
      result={useApprovals(pages.page)}
      pages={pages}
      empty={
        <Notice look="search" title="No request waits for you">
          One shows here when an environment needs a second person for an
          action, and you may approve it. Your own requests are on their
          component’s Health tab.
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
