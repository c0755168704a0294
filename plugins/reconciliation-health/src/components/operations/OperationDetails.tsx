import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Disclosure } from '../common/Disclosure';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { useTextStyles } from '../common/useTextStyles';
import { MemberList } from '../deletion/MemberList';
import { PhaseStepper } from '../deletion/PhaseStepper';
import { TeardownAttempts } from '../deletion/TeardownAttempts';
import { ChangesPart } from '../plan/ChangesPart';
import { ClaimManifest } from '../plan/ClaimManifest';
import { ClusterNames } from '../plan/ClusterNames';
import { DependentList } from '../plan/DependentList';
import { hasPhases } from '../plan/phases';
import { RemovalList } from '../plan/RemovalList';
import { SparedList } from '../plan/SparedList';
import { StepsByPhase } from '../plan/StepsByPhase';
import { VolumeList } from '../plan/VolumeList';
import { Warnings } from '../plan/Warnings';
import { OperationFindings } from './OperationFindings';
import { ReasonAndDecisions } from './ReasonAndDecisions';
import { lookOfTrials, TrialStanding } from './TrialStanding';
import { currentStepOf, describeHold, statusOf } from './operationStatus';
import { SavedOutcomes } from './SavedOutcomes';

export function OperationDetails({ operation }: { operation: Operation }) {
  const text = useTextStyles();
  const { steps, saved, warnings } = operation;
  const isPhased = hasPhases(steps);
  // That warning says to hold the change in Git back, which stops being true once it is awaited.
  const isBeforeGit = steps.some(
    ({ phase, state }) => phase === 'git' && state === 'pending',
  );
  return (
    <ClusterNames of={operation}>
      {isPhased && <PhaseStepper operation={operation} />}
      <div role="status">
        <Standing {...operation} />
      </div>
      <ReasonAndDecisions {...operation} />
      {!isPhased && (
        <Part title="Steps">
          <StepsByPhase steps={steps} />
        </Part>
      )}
      {/* In the open, since a run can add its own to those of the plan. */}
      <Warnings
        notes={warnings.filter(
          ({ code }) => code !== 'shared-parent' || isBeforeGit,
        )}
      />
      <OperationFindings {...operation} />
      {operation.state === 'running' && <ClaimManifest {...operation} />}
      {(operation.trial || !!operation.dependents?.items.length) && (
        <DependentList {...operation} />
      )}
      {steps.map((step, index) => (
        <TeardownAttempts key={index} step={step} />
      ))}
      <MemberList {...operation} />
      <SparedList component={operation.component} />
      {saved.length > 0 && <SavedOutcomes saved={saved} />}
      {isPhased && (
        <Disclosure title={`All ${plural(steps.length, 'step')}`}>
          <div className={text.tightStack}>
            <StepsByPhase steps={steps} />
          </div>
        </Disclosure>
      )}
      <ConfirmedPlan {...operation} />
    </ClusterNames>
  );
}

function Standing(operation: Operation) {
  const text = useTextStyles();
  const { state, outcome = '', steps, cancelledBy, trial } = operation;
  if (operation.heldBy)
    return (
      <Notice look="paused" title="Held by a freeze">
        <Sentence text={describeHold(operation.heldBy)} />
      </Notice>
    );
  if (trial)
    return (
      <Notice look={lookOfTrials([trial])} title="On trial">
        <TrialStanding trials={[trial]} />
      </Notice>
    );
  // The steps may be folded away or out of sight, so what the running one waits for is said here.
  const running = steps.find(
    step => state === 'running' && step.state === 'running',
  );
  const { look, label }: Status =
    running?.phase === 'git' && !cancelledBy
      ? { look: 'paused', label: 'Waiting for a change in Git' }
      : statusOf(operation);
  return (
    <Notice look={look} title={label}>
      <Sentence
        text={state === 'running' ? currentStepOf(operation) : outcome}
      />
      {running?.detail && !running.attempts?.length && (
        <p className={text.muted}>
          <Sentence text={running.detail} />
        </p>
      )}
    </Notice>
  );
}

function ConfirmedPlan({
  target,
  removes,
  volumes,
  acknowledged,
  changes,
}: Operation) {
  const text = useTextStyles();
  if (
    !changes &&
    [removes, volumes, acknowledged].every(list => list.length === 0)
  )
    return null;
  return (
    <Disclosure title="The plan as it was confirmed">
      <div className={text.stack}>
        {changes && <ChangesPart changes={changes} />}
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
          <Part title="What was acknowledged">
            <p className={text.body}>{acknowledged.join(', ')}</p>
          </Part>
        )}
      </div>
    </Disclosure>
  );
}
