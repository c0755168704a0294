import { Link } from '@backstage/core-components';
import OpenInNew from '@material-ui/icons/OpenInNew';
import type { ExternalLink } from 'backstage-plugin-reconciliation-health-common';
import { useTextStyles } from './useTextStyles';

export function ExternalLinks({ links = [] }: { links?: ExternalLink[] }) {
  const { body } = useTextStyles();
  return (
    <>
      {links.map(({ title, url }) => (
        <Link
          key={`${title} ${url}`}
          to={url}
          underline="always"
          className={body}
        >
          {title}{' '}
          <OpenInNew fontSize="inherit" style={{ verticalAlign: 'middle' }} />
        </Link>
      ))}
    </>
  );
}
