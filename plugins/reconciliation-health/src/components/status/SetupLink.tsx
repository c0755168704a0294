import { Link } from '@backstage/core-components';
import { overviewRouteRef } from '../../routing/routes';
import { useOptionalRoute } from '../../routing/useOptionalRoute';
import { useTextStyles } from '../common/useTextStyles';

/** Leads to the set-up, if the app has the Reconciliation page. */
export function SetupLink() {
  const text = useTextStyles();
  const page = useOptionalRoute(overviewRouteRef);
  return page ? (
    <Link to={`${page}?view=setup`} className={text.body}>
      Check the set-up
    </Link>
  ) : null;
}
