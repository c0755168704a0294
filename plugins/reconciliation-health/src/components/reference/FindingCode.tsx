import { Link } from '@backstage/core-components';
import { useLocation } from 'react-router-dom';
import { MONOSPACE } from '../common/useTextStyles';
import { CODE_PARAMETER, referenceEntries } from './referenceEntries';

const style = { fontFamily: MONOSPACE };

/** Links to the reference. A code that a backend module added has no entry there, and stays text. */
export function FindingCode({ code }: { code: string }) {
  const { pathname, search } = useLocation();
  const entry = referenceEntries.get(code);
  if (!entry) return <span style={style}>{code}</span>;
  const query = new URLSearchParams(search);
  query.set(CODE_PARAMETER, code);
  return (
    <Link
      to={`${pathname}?${query}`}
      title={entry.title}
      underline="always"
      style={style}
    >
      {code}
    </Link>
  );
}
