import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Disclosure } from '../common/Disclosure';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { FindingDetails } from '../findings/FindingDetails';
import { NoteList } from '../plan/NoteList';
import { RemovalList } from '../plan/RemovalList';
import { VolumeList } from '../plan/VolumeList';
import { currentStepOf, statusOf } from './operationStatus';
import { SavedOutcomes } from './SavedOutcomes';
import { StepList } from './StepList';

export function OperationDetails({ operation }: { operation: Operation }) {
  const text = useTextStyles();
  const { state, outcome = '', steps, findings, saved, warnings } = operation;
  const { look, label } = statusOf(operation);
  return (
    <>
      <div role="status">
        <Notice look={look} title={label}>
          <Sentence
            text={state === 'running' ? currentStepOf(operation) : outcome}
          />
        </Notice>
      </div>
      <Part title="Steps">
        <StepList steps={steps} />
      </Part>
      {/* In the open, since a run can add its own to those of the plan. */}
      <NoteList
        look="warning"
        title={warnings.length > 1 ? 'Warnings' : 'Warning'}
        notes={warnings}
      />
      {findings.length > 0 && (
        <Part
          title={state === 'running' ? 'What holds it up' : 'What went wrong'}
        >
          {findings.map(finding => (
            <div key={finding.id} className={text.tightStack}>
              <p className={text.body}>
                <Sentence text={finding.summary} />
              </p>
              <Disclosure title="Evidence and advice">
                <FindingDetails finding={finding} />
              </Disclosure>
            </div>
          ))}
        </Part>
      )}
      {saved.length > 0 && <SavedOutcomes saved={saved} />}
      <ConfirmedPlan {...operation} />
    </>
  );
}

function ConfirmedPlan({ target, removes, volumes, acknowledged }: Operation) {
  const text = useTextStyles();
  if ([removes, volumes, acknowledged].every(list => list.length === 0))
    return null;
  return (
    <Disclosure title="The plan as it was confirmed">
      <div className={text.stack}>
        {removes.length > 0 && (
          <Part title={`To be removed: ${plural(removes.length, 'object')}`}>
            <RemovalList refs={removes} home={target?.namespace} />
          </Part>
        )}
        {volumes.length > 0 && (
          <Part title="Data">
            <VolumeList volumes={volumes} />
          </Part>
        )}
        {acknowledged.length > 0 && (
          <Part title="Unknown effects that were accepted">
            <p className={text.body}>{acknowledged.join(', ')}</p>
          </Part>
        )}
      </div>
    </Disclosure>
  );
}
