import CircularProgress from '@material-ui/core/CircularProgress';
import type { ReactNode } from 'react';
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
  result: SteadyResult<{ items: T[]; nextCursor?: string }>;
  pages: Pages;
  total?: number;
  empty: ReactNode;
  forbidden?: ReactNode;
  children(items: T[]): ReactNode;
}) {
  const { result, total, description } = props;
  const { back, goTo } = props.pages;
  const text = useTextStyles();
  const { items = [], nextCursor } = result.answer ?? {};
  const next = nextCursor && !result.loading ? nextCursor : undefined;
  const isEmpty = result.answer && !result.failure && items.length === 0;
  const aside = (
    <div className={text.row}>
      {result.loading && result.answer && (
        <CircularProgress size={16} aria-label="Updating" />
      )}
      {props.aside}
    </div>
  );
  return (
    <Panel title={props.title} aside={aside}>
      <div className={text.stack} aria-busy={result.loading}>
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
            {total !== undefined && (
              <p role="status" className={text.muted}>
                Showing {items.length} of {total.toLocaleString('en-US')}
              </p>
            )}
            <SmallButton aria-disabled={!back} onClick={back?.go}>
              {back?.label ?? 'Previous page'}
            </SmallButton>
            <SmallButton
              aria-disabled={!next}
              onClick={() => next && goTo(next)}
            >
              Next page
            </SmallButton>
          </div>
        )}
      </div>
    </Panel>
  );
}
