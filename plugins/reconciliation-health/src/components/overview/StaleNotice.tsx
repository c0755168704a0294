import { Link } from '@backstage/core-components';
import { plural } from '../../health/plural';
import { overviewRouteRef } from '../../routing/routes';
import { useOptionalRoute } from '../../routing/useOptionalRoute';
import { Notice } from '../common/Notice';
import { useTextStyles } from '../common/useTextStyles';

/** Says that what is shown of these clusters is old. */
export function StaleNotice({ clusters }: { clusters: string[] }) {
  const text = useTextStyles();
  const page = useOptionalRoute(overviewRouteRef);
  if (clusters.length === 0) return null;
  return (
    <Notice
      look="offline"
      title={
        clusters.length === 1
          ? `Cluster ${clusters[0]} has no recent scan`
          : `${plural(clusters.length, 'cluster')} have no recent scan`
      }
      action={
        page && (
          <Link to={`${page}?view=clusters`} className={text.body}>
            Scan status
          </Link>
        )
      }
    >
      What you see here may be incomplete or out of date.
    </Notice>
  );
}
