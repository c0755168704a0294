import { Link } from '@backstage/core-components';
import {
  type Commit,
  shortRevision,
} from 'backstage-plugin-reconciliation-health-common';
import { useTextStyles } from './useTextStyles';

export function CommitLink({ commit: { id, url } }: { commit: Commit }) {
  const name = (
    <code className={useTextStyles().code} title={id}>
      {shortRevision(id)}
    </code>
  );
  return url ? (
    <Link to={url} underline="always">
      {name}
    </Link>
  ) : (
    name
  );
}
