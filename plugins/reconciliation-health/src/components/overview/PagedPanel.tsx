import CircularProgress from '@material-ui/core/CircularProgress';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Pages } from '../../overview/usePages';
import type { SteadyResult } from '../../overview/useSteadyQuery';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { LoadState } from './LoadState';

/** One page of a list, in each of its states. Only an answer that has just come can say that the list is empty. */
export function PagedPanel<T>(props: {
  title: string;
  what: string;
  description?: string;
  aside?: ReactNode;
  result: SteadyResult<{ items: T[]; offset?: number; nextCursor?: string }>;
  pages: Pages;
  total?: number;
  empty: ReactNode;
  forbidden?: ReactNode;
  children(items: T[]): ReactNode;
}) {
  const { result, total, description } = props;
  const { back, goTo } = props.pages;
  const text = useTextStyles();
  const top = useTopOnTurn(props.pages.page.cursor);
  const { items = [], offset, nextCursor } = result.answer ?? {};
  const next = nextCursor && !result.loading ? nextCursor : undefined;
  const isEmpty = result.answer && !result.failure && items.length === 0;
  const format = (count: number) => count.toLocaleString('en-US');
  const position =
    (back || nextCursor) &&
    offset !== undefined &&
    total !== undefined &&
    items.length > 0 &&
    `${format(offset + 1)}–${format(offset + items.length)} of ${format(
      total,
    )}`;
  const aside = (
    <div className={text.row}>
      {result.loading && result.answer && (
        <CircularProgress size={16} aria-label="Updating" />
      )}
      {position && (
        <p role="status" className={text.muted}>
          {position}
        </p>
      )}
      {props.aside}{' '}
    </div>
  );
  return (
    <Panel title={props.title} aside={aside}>
      <div
        ref={top.ref}
        tabIndex={-1}
        className={text.stack}
        style={{ outline: 'none', scrollMarginTop: 96 }}
        aria-busy={result.loading}
      >
        {description && <p className={text.muted}>{description}</p>}
        <LoadState
          result={result}
          what={props.what}
          forbidden={props.forbidden}
        />
        {items.length > 0 && props.children(items)}
        {isEmpty && !back && props.empty}
        {isEmpty && back && (
          <Notice look="search" title="Nothing is left on this page" />
        )}
        {(back || nextCursor) && (
          <div className={text.row} style={{ justifyContent: 'flex-end' }}>
            {position && <p className={text.muted}>{position}</p>}
            <SmallButton
              aria-disabled={!back}
              onClick={() => back && top.turn(back.go)}
            >
              {back?.label ?? 'Previous page'}
            </SmallButton>
            <SmallButton
              aria-disabled={!next}
              onClick={() => next && top.turn(() => goTo(next))}
            >
              Next page
            </SmallButton>
          </div>
        )}
      </div>
    </Panel>
  );
}

/** The buttons are at the foot of a list, and reading goes on at its head. */
function useTopOnTurn(cursor: string | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const wasTurned = useRef(false);
  useEffect(() => {
    if (!wasTurned.current) return;
    wasTurned.current = false;
    ref.current?.scrollIntoView();
    ref.current?.focus({ preventScroll: true });
  }, [cursor]);
  return {
    ref,
    turn(go: () => void) {
      wasTurned.current = true;
      go();
    },
  };
}
