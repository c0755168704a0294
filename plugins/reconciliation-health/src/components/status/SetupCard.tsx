import { CodeBlock } from '../common/CodeBlock';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import type { SetupStep } from './setupAdvice';
import { SetupLink } from './SetupLink';

export function SetupCard({ steps }: { steps: SetupStep[] }) {
  const classes = useTextStyles();
  return (
    <Panel title="How to fix it" aside={<SetupLink />}>
      <div className={classes.stack} style={{ maxWidth: 860 }}>
        {steps.map(({ text, snippet }) => (
          <div key={text} className={classes.tightStack}>
            <p className={classes.body}>
              <Sentence text={text} />
            </p>
            {snippet && <CodeBlock text={snippet.yaml} label={snippet.label} />}
          </div>
        ))}
      </div>
    </Panel>
  );
}
