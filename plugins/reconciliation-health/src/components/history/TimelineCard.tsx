import { useEffect, useRef } from 'react';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ChangeEntry } from './ChangeEntry';
import { OccurrenceEntry } from './OccurrenceEntry';
import { OperationEntry } from './OperationEntry';
import { useTimeline } from './useTimeline';

/** An entity's findings, changes and operations, or without one the user's own operations. Absent while there are none. */
export function TimelineCard({
  title = 'Timeline',
  showCluster,
}: {
  title?: string;
  showCluster: boolean;
}) {
  const text = useTextStyles();
  const { entries, failures, showMore } = useTimeline();
  const { list, markEnd } = useFocusOnAdded(entries.length);
  const failed = Object.entries(failures).filter(([, message]) => message);
  if (entries.length === 0 && failed.length === 0) return null;
  return (
    <Panel title={title}>
      <div className={text.stack}>
        {failed.map(([what, message]) => (
          <Notice
            key={what}
            look="offline"
            title={`The history of ${what} could not be read`}
          >
            {message}
          </Notice>
        ))}
        <ol ref={list} style={{ margin: 0, padding: 0 }}>
          {entries.map(({ key, ...entry }) => {
            if ('change' in entry)
              return (
                <ChangeEntry key={key} {...entry} showCluster={showCluster} />
              );
            return 'operation' in entry ? (
              <OperationEntry key={key} {...entry} showCluster={showCluster} />
            ) : (
              <OccurrenceEntry key={key} {...entry} showCluster={showCluster} />
            );
          })}
        </ol>
        {showMore && (
          <div>
            <SmallButton
              color="primary"
              onClick={() => {
                markEnd();
                showMore();
              }}
            >
              Show more
            </SmallButton>
          </div>
        )}
      </div>
    </Panel>
  );
}

/** Reading goes on at the first entry after the marked end. The button may be gone by then. */
function useFocusOnAdded(count: number) {
  const list = useRef<HTMLOListElement>(null);
  const end = useRef<number>();
  useEffect(() => {
    const added = list.current?.children[end.current ?? count];
    if (!(added instanceof HTMLElement)) return;
    added.focus();
    end.current = undefined;
  }, [count]);
  return {
    list,
    markEnd() {
      end.current = count;
    },
  };
}
