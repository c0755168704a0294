import type { SavedOutcome } from 'backstage-plugin-reconciliation-health-common';
import { CodeBlock } from '../common/CodeBlock';
import { Disclosure } from '../common/Disclosure';
import { DividedList } from '../common/DividedList';
import { Part } from '../common/Part';
import { refId } from '../common/refId';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

export function SavedOutcomes({ saved }: { saved: SavedOutcome[] }) {
  const text = useTextStyles();
  return (
    <Part title="Saved before deleting">
      <DividedList>
        {saved.map(({ ref, summary, logs }) => (
          <li key={refId(ref)} className={text.tightStack}>
            <p className={text.body}>
              <Sentence text={summary} />
            </p>
            {logs.map(({ pod, container, tail, error }) => {
              const source = `container ${container} in pod ${pod}`;
              return tail ? (
                <Disclosure key={source} title={`Log of ${source}`}>
                  <CodeBlock text={tail} label={`the log of ${source}`} />
                </Disclosure>
              ) : (
                <p key={source} className={text.muted}>
                  The log of {source}{' '}
                  {error ? `could not be read: ${error}` : 'was empty.'}
                </p>
              );
            })}
          </li>
        ))}
      </DividedList>
    </Part>
  );
}
