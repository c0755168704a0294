import {
  clustersOf,
  nameOfPart,
  takesWholeEntity,
  type OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from '../../actions/ActionRequest';
import { clustersAsked } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import type { Problem } from '../../actions/problemOf';
import { useOperations } from '../../actions/useOperations';
import { usePlan } from '../../actions/usePlan';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { Working } from '../actions/Working';
import { refId } from '../common/refId';
import { SmallButton } from '../common/SmallButton';
import { ConfirmablePlan } from './ConfirmablePlan';
import { NoteList } from './NoteList';
import { PlanChanges } from './PlanChanges';
import { PlanChoices } from './PlanChoices';
import { PlanDetails } from './PlanDetails';
import { ProblemNotice } from './ProblemNotice';
import { subjectOf } from './subjectOf';

export function PlanReview({ request }: { request: ActionRequest }) {
  const {
    plans = [],
    replaced,
    starting,
    start,
    planAgain,
    ...state
  } = usePlan(request);
  const plan = plans.at(0);
  const blockers = plans.flatMap(({ cluster, blockers: notes }) =>
    notes.map(note =>
      plans.length > 1
        ? { ...note, message: `In \`${cluster}\`: ${note.message}` }
        : note,
    ),
  );
  const { showOperation } = useActions();
  const operations = useOperations().answer?.items ?? [];
  const problem = starting
    ? undefined
    : busyWith(operations, request) ?? state.problem;
  const isBlocked = blockers.length > 0;
  const changes = plan && replaced && (
    <PlanChanges before={replaced} after={plan} />
  );
  const choices = (
    <PlanChoices request={request} plans={plans} disabled={starting} />
  );

  // Sending the same confirmation again is safe, so a failure to start keeps the form.
  if (plan && !isBlocked && (!problem || problem.type === 'failed')) {
    return (
      <ConfirmablePlan
        // A new plan needs a new confirmation.
        key={plan.id}
        request={request}
        plans={plans}
        failure={problem?.message}
        starting={starting}
        onConfirm={start}
        onPlanAgain={planAgain}
      >
        {changes}
        {choices}
      </ConfirmablePlan>
    );
  }

  const isPlanning = !plan && !problem;
  const next =
    problem?.type === 'busy'
      ? {
          children: 'Show its progress',
          onClick: () => showOperation(problem.operationId),
        }
      : { children: 'Plan again', onClick: planAgain };
  return (
    <DialogFrame
      subject={subjectOf(request, plans)}
      stage={problem?.type ?? plan?.id ?? 'planning'}
      footer={
        <DialogButtons>
          {!isPlanning && (
            <SmallButton size="medium" color="primary" {...next} />
          )}
        </DialogButtons>
      }
    >
      {isPlanning && (
        <Working>
          Reading the cluster to make a plan. Nothing is changed yet.
        </Working>
      )}
      {problem && <ProblemNotice problem={problem} />}
      {problem && !plan && choices}
      {plan && !problem && (
        <>
          {changes}
          <div role="alert">
            <NoteList
              look="blocked"
              title="Blocked: nothing will be done until this is resolved"
              notes={blockers}
            />
          </div>
          {choices}
          <PlanDetails plans={plans} blocked />
        </>
      )}
    </DialogFrame>
  );
}

function busyWith(
  operations: OperationSummary[],
  request: ActionRequest,
): Problem | undefined {
  const { cluster, target, action, options } = request;
  const running = operations.find(
    one =>
      one.state === 'running' &&
      (takesWholeEntity(action)
        ? takesWholeEntity(one.action) &&
          nameOfPart(one.part) === nameOfPart(options) &&
          clustersOf(one).some(name => clustersAsked(request).includes(name))
        : one.target &&
          target &&
          refId(one.target, one.cluster) === refId(target, cluster)),
  );
  return running && { type: 'busy', operationId: running.id };
}
