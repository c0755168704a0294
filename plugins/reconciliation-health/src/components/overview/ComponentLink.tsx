import { Link } from '@backstage/core-components';
import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import { useHealthTabLink } from '../../overview/useHealthTabLink';

/** Leads to an entity's Health tab. */
export function ComponentLink(props: {
  entityRef: string;
  title?: string;
  finding?: { id: string; cluster: string };
}) {
  const { entityRef, title, finding } = props;
  const tabLink = useHealthTabLink();
  return (
    <Link
      to={tabLink(entityRef, finding)}
      title={entityRef}
      style={{ fontWeight: 700 }}
    >
      {title ?? shortRef(entityRef)}
    </Link>
  );
}
