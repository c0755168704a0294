import { useClusters } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { StaleNotice } from './StaleNotice';

/** A short list is only good news if every cluster was read. */
export function UnreadClustersNotice() {
  const { filter } = useAddress();
  const { answer, failure } = useClusters();
  if (failure && !failure.forbidden) {
    return (
      <Notice look="offline" title="The clusters’ scan status is not known">
        What you see here may be incomplete or out of date.
      </Notice>
    );
  }
  const unread = answer?.items.filter(
    ({ name, scannable, stale, observedAt }) =>
      (!scannable || stale || !observedAt) &&
      (filter.cluster?.includes(name) ?? true),
  );
  return <StaleNotice clusters={unread?.map(({ name }) => name) ?? []} />;
}
