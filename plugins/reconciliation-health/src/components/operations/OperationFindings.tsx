import type {
  Operation,
  OperationState,
} from 'backstage-plugin-reconciliation-health-common';
import { FindingActions } from '../actions/FindingActions';
import { Disclosure } from '../common/Disclosure';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { FindingDetails } from '../findings/FindingDetails';

const titles: Partial<Record<OperationState, string>> = {
  running: 'What holds it up',
  failed: 'What went wrong',
  unknown: 'What is known',
};

export function OperationFindings(operation: Operation) {
  const { findings, state, cluster, entityRef, component } = operation;
  const text = useTextStyles();
  if (findings.length === 0) return null;
  return (
    <Part title={titles[state] ?? 'What is left to do'}>
      {findings.map(finding => (
        <div key={finding.id} className={text.tightStack}>
          <p className={text.body}>
            <Sentence text={finding.summary} />
          </p>
          <Disclosure title="Evidence and advice">
            <FindingDetails finding={{ ...finding, cluster }} />
          </Disclosure>
          {/* Any other finding would only offer the operation's own action again. */}
          {(component || finding.code === 'operation.unfinished') && (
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
