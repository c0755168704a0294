import { useApprovals } from '../../overview/queries';
import { usePages } from '../../overview/usePages';
import { Notice } from '../common/Notice';
import { OperationList } from './OperationList';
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
      {items => <OperationList items={items} />}
    </PagedPanel>
  );
}
