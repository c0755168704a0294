import type { SetupGap } from 'backstage-plugin-reconciliation-health-common';
import { CodeBlock } from '../common/CodeBlock';
import { Disclosure } from '../common/Disclosure';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

/** A fault shows its fix at once. A note may well be meant, so its fix is folded away. */
export function GapItem({ gap }: { gap: SetupGap }) {
  const text = useTextStyles();
  const summary = <Sentence text={gap.summary} />;
  const body = (
    <div className={text.tightStack}>
      {gap.details.length > 0 && (
        <ul className={text.body} style={{ paddingLeft: 20 }}>
          {gap.details.map(detail => (
            <li key={detail} style={{ listStyle: 'disc' }}>
              <Sentence text={detail} />
            </li>
          ))}
        </ul>
      )}
      {gap.fix.map(step => (
        <div key={step.text} className={text.tightStack}>
          <p className={text.body}>
            <Sentence text={step.text} />
          </p>
          {step.snippet && <CodeBlock text={step.snippet} label="the fix" />}
        </div>
      ))}
    </div>
  );
  return gap.level === 'note' ? (
    <div>
      <p className={text.body}>{summary}</p>
      <Disclosure title="How to change that">{body}</Disclosure>
    </div>
  ) : (
    <Notice look={gap.level === 'fault' ? 'error' : 'unknown'} title={summary}>
      {body}
    </Notice>
  );
}
