import {
  type CauseQuery,
  platformReadPermission,
} from 'backstage-plugin-reconciliation-health-common';
import { useCauses } from '../../overview/queries';
import type { CursorParameter } from '../../overview/useAddress';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { CauseItem } from './CauseItem';
import { PagedPanel } from './PagedPanel';

export function CausesPanel(props: {
  title: string;
  description: string;
  query: CauseQuery;
  cursorParameter?: CursorParameter;
  empty: string;
}) {
  const { title, description, query, cursorParameter, empty } = props;
  const pages = usePages(cursorParameter);
  const result = useCauses({ ...query, ...pages.page });
  return (
    <PagedPanel
      title={title}
      description={description}
      what="these findings"
      result={result}
      pages={pages}
      total={result.answer?.total}
      empty={<Notice look="search" title={empty} />}
      forbidden={
        query.scope === 'no-entity' ? (
          <Sentence
            text={`They can be about any team’s objects, so they are for the platform team. Ask your Backstage administrators for the permission \`${platformReadPermission.name}\`.`}
          />
        ) : undefined
      }
    >
      {items => (
        <DividedList label={title} limit={PER_PAGE}>
          {items.map(cause => (
            <li key={cause.key}>
              <CauseItem cause={cause} />
            </li>
          ))}
        </DividedList>
      )}
    </PagedPanel>
  );
}
