import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { FindingActions } from '../actions/FindingActions';
import { Disclosure } from '../common/Disclosure';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { FindingDetails } from '../findings/FindingDetails';

export function OperationFindings(operation: Operation) {
  const { findings, state, cluster, entityRef, component } = operation;
  const text = useTextStyles();
  if (findings.length === 0) return null;
  return (
    <Part title={state === 'running' ? 'What holds it up' : 'What went wrong'}>
      {findings.map(finding => (
        <div key={finding.id} className={text.tightStack}>
          <p className={text.body}>
            <Sentence text={finding.summary} />
          </p>
          <Disclosure title="Evidence and advice">
            <FindingDetails finding={finding} />
          </Disclosure>
          {/* Any other operation would only be offered its own action again. */}
          {component && (
            <FindingActions
              finding={{ ...finding, cluster }}
              entityRef={entityRef}
            />
          )}
        </div>
      ))}
    </Part>
  );
}
