import { maintenanceSilencePermission } from 'backstage-plugin-reconciliation-health-common';
import { useSilences } from '../../overview/queries';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { PagedPanel } from '../overview/PagedPanel';
import { SilenceItem } from './SilenceItem';
import { WindowForm } from './WindowForm';

/** Every silence in one place, and the form for a maintenance window. */
export function SilencesView() {
  const text = useTextStyles();
  const pages = usePages();
  const result = useSilences(pages.page);
  const { answer, refresh } = result;
  return (
    <>
      <PagedPanel
        title="Silences"
        description="They hold notifications back. Findings, incidents and health stay what they are."
        what="the silences"
        result={result}
        pages={pages}
        total={answer?.total}
        empty={
          <Notice
            look="search"
            title="No silence that you may see is in force"
          />
        }
      >
        {items => (
          <DividedList label="Silences" limit={PER_PAGE}>
            {items.map(silence => (
              <SilenceItem
                key={silence.id}
                silence={silence}
                onEnded={refresh}
              />
            ))}
          </DividedList>
        )}
      </PagedPanel>
      {answer && (
        <Panel title="New maintenance window">
          {answer.windowCovers ? (
            <WindowForm covers={answer.windowCovers} onAdded={refresh} />
          ) : (
            <p className={text.body}>
              <Sentence
                text={`To make one, you need the permission \`${maintenanceSilencePermission.name}\`.`}
              />
            </p>
          )}
        </Panel>
      )}
    </>
  );
}
