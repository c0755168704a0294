import CircularProgress from '@material-ui/core/CircularProgress';
import type { ReactNode } from 'react';
import type { Pages } from '../../overview/usePages';
import type { SteadyResult } from '../../overview/useSteadyQuery';
import { CompleteSince } from '../common/LeftOut';
import { Notice } from '../common/Notice';
import { PageButtons } from '../common/PageButtons';
import { Panel } from '../common/Panel';
import { useTextStyles } from '../common/useTextStyles';
import { useTopOnTurn } from '../common/useTopOnTurn';
import { LoadState } from './LoadState';

/** One page of a list, in each of its states. Only an answer that has just come can say that the list is empty. */
export function PagedPanel<T>(props: {
  title: string;
  what: string;
  description?: string;
  aside?: ReactNode;
  result: SteadyResult<{
    items: T[];
    offset?: number;
    nextCursor?: string;
    completeSince?: string;
  }>;
  pages: Pages;
  total?: number;
  empty: ReactNode;
  forbidden?: ReactNode;
  children(items: T[]): ReactNode;
}) {
  const { result, total, description } = props;
  const { back, goTo, number } = props.pages;
  const text = useTextStyles();
  const top = useTopOnTurn(props.pages.page.cursor);
  const { items = [], offset, nextCursor } = result.answer ?? {};
  const next = nextCursor && !result.loading ? nextCursor : undefined;
  const isEmpty = result.answer && !result.failure && items.length === 0;
  const format = (count: number) => count.toLocaleString('en-US');
  const range =
    offset !== undefined && total !== undefined && items.length > 0
      ? `${format(offset + 1)}–${format(offset + items.length)} of ${format(
          total,
        )}`
      : undefined;
  const position = back || nextCursor ? range ?? nameOfPage(number) : undefined;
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
      {props.aside}
    </div>
  );
  return (
    <Panel title={props.title} aside={aside}>
      <div {...top.props} className={text.stack} aria-busy={result.loading}>
        {description && <p className={text.muted}>{description}</p>}
        <LoadState
          result={result}
          what={props.what}
          forbidden={props.forbidden}
        />
        <CompleteSince time={result.answer?.completeSince} />
        {items.length > 0 && props.children(items)}
        {isEmpty && !back && props.empty}
        {isEmpty && back && (
          <Notice look="search" title="Nothing is left on this page" />
        )}
        {(back || nextCursor) && (
          <PageButtons
            position={position}
            back={back}
            next={next ? () => goTo(next) : undefined}
            onTurn={top.onTurn}
          />
        )}
      </div>
    </Panel>
  );
}

function nameOfPage(number: number | undefined): string {
  return number ? `Page ${number}` : 'A later page';
}
