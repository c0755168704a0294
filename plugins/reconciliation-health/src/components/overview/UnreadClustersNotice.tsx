import { Link } from '@backstage/core-components';
import { plural } from '../../health/plural';
import { useClusters } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { useTextStyles } from '../common/useTextStyles';

/** A short list is only good news if every cluster was read. */
export function UnreadClustersNotice() {
  const text = useTextStyles();
  const { filter, linkTo } = useAddress();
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
  if (!unread?.length) return null;
  return (
    <Notice
      look="offline"
      title={
        unread.length === 1
          ? `Cluster ${unread[0].name} has no recent scan`
          : `${plural(unread.length, 'cluster')} have no recent scan`
      }
      action={
        <Link to={linkTo({ view: 'clusters' })} className={text.body}>
          Scan status
        </Link>
      }
    >
      What you see here may be incomplete or out of date.
    </Notice>
  );
}
