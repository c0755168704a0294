import type { Page } from 'backstage-plugin-reconciliation-health-common';
import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { changeQuery } from './changeQuery';
import type { CursorParameter } from './useAddress';

export const PER_PAGE = 25;

export interface Pages {
  page: Page;
  /** Unknown on a later page that was opened by its address. */
  number?: number;
  /** Cursors only lead forward, so from a page that was opened by its address this leads to the first. */
  back?: { label: string; go(): void };
  goTo(cursor: string): void;
}

export function usePages(parameter: CursorParameter = 'cursor'): Pages {
  const [query, setQuery] = useSearchParams();
  const [before] = useState(() => new Map<string, string | undefined>());
  const cursor = query.get(parameter) || undefined;
  const show = (next?: string) =>
    setQuery(changeQuery(query, { [parameter]: next }));
  const numberOf = (at?: string): number => {
    if (!at) return 1;
    return before.has(at) ? numberOf(before.get(at)) + 1 : NaN;
  };
  return {
    page: { limit: PER_PAGE, cursor },
    number: numberOf(cursor) || undefined,
    back: cursor
      ? {
          label: before.has(cursor) ? 'Previous page' : 'First page',
          go: () => show(before.get(cursor)),
        }
      : undefined,
    goTo(next) {
      before.set(next, cursor);
      show(next);
    },
  };
}
