import {
  isOpen,
  Operation,
} from 'backstage-plugin-reconciliation-health-common';
import { effectsOf } from '../../actions/planJob';
import { Disclosure } from '../common/Disclosure';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { NoteList } from '../plan/NoteList';
import { PlanDetails } from '../plan/PlanDetails';
import { ReasonAndDecisions } from './ReasonAndDecisions';
import { statusOf } from './operationStatus';
import { requestStandingOf } from './requestStandingOf';

/** A request that has not started: where it stands, and the plan that its requester confirmed. */
export function RequestDetails({ operations }: { operations: Operation[] }) {
  const text = useTextStyles();
  const [operation] = operations;
  const { approval, outcome } = operation;
  const plans = operations.flatMap(
    ({ requested, id, cluster, otherClusters }) =>
      requested ? { ...requested.plan, id, cluster, otherClusters } : [],
  );
  const { look, label } = statusOf(operation);
  const { skipTeardown, trialSeconds } = operation.requested?.options ?? {};
  const plan = (
    <>
      <NoteList
        look="warning"
        title="What its requester has acknowledged"
        notes={effectsOf(plans)}
      />
      <PlanDetails plans={plans} />
    </>
  );
  return (
    <>
      <div role="status">
        <Notice look={look} title={label}>
          <Sentence
            text={outcome ?? (approval ? requestStandingOf(approval) : '')}
          />
        </Notice>
      </div>
      <div className={text.tightStack}>
        <ReasonAndDecisions {...operation} />
        {!!trialSeconds && (
          <p className={text.body}>
            A trial comes first, in which it is only switched off.
          </p>
        )}
        {skipTeardown && (
          <p className={text.body}>Its teardown Job is skipped.</p>
        )}
      </div>
      {isOpen(operation) ? (
        plan
      ) : (
        <Disclosure title="The plan that was not carried out">
          <div className={text.stack}>{plan}</div>
        </Disclosure>
      )}
    </>
  );
}
