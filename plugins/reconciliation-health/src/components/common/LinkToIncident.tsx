import { Link } from '@backstage/core-components';
import type { ReactNode } from 'react';
import { overviewRouteRef } from '../../routing/routes';
import { useOptionalRoute } from '../../routing/useOptionalRoute';

/** Leads to an incident's page. In an app without the overview, it is only its text. */
export function LinkToIncident(props: {
  id: string;
  className?: string;
  children: ReactNode;
}) {
  const { id: incident, className, children } = props;
  const page = useOptionalRoute(overviewRouteRef);
  return page ? (
    <Link
      to={`${page}?${new URLSearchParams({ incident })}`}
      className={className}
      underline={className ? 'hover' : 'always'}
    >
      {children}
    </Link>
  ) : (
    <span className={className}>{children}</span>
  );
}
