import { useLocation, useSearchParams } from 'react-router-dom';
import { changeQuery, type QueryChanges } from './changeQuery';
import { parseAddress } from './parseAddress';

/** Each list that shares its view with another has a parameter of its own. */
const firstPages = {
  cursor: undefined,
  'zombie-cursor': undefined,
  'orphan-cursor': undefined,
  'recent-cursor': undefined,
  'chronic-cursor': undefined,
  'ended-cursor': undefined,
};
export type CursorParameter = keyof typeof firstPages;

/** The overview's state, which lives in the page's address. A change starts every list at its first page. */
export function useAddress() {
  const [query, setQuery] = useSearchParams();
  const { pathname } = useLocation();
  const address = parseAddress(query);
  const changed = (changes: QueryChanges) =>
    changeQuery(query, { ...firstPages, ...changes });
  const noFilter = Object.fromEntries(
    Object.keys(address.filter).map(name => [name, undefined]),
  );
  return {
    ...address,
    change: (changes: QueryChanges, options?: { replace: boolean }) =>
      setQuery(changed(changes), options),
    linkTo: (changes: QueryChanges) => `${pathname}?${changed(changes)}`,
    clearFilter: () => setQuery(changed(noFilter)),
    dropProblems() {
      const kept = [...query].filter(
        ([name, value]) =>
          !address.problems.some(p => p.name === name && p.value === value),
      );
      setQuery(kept, { replace: true });
    },
  };
}
