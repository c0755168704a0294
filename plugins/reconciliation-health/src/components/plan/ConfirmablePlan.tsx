import type { OpenPlan } from 'backstage-plugin-reconciliation-health-common';
import { policyOfJob } from 'backstage-plugin-reconciliation-health-common';
import { type ReactNode, useState } from 'react';
import type { ActionRequest } from '../../actions/ActionRequest';
import { effectsOf } from '../../actions/planJob';
import type { Consent } from '../../actions/usePlan';
import { DialogFrame } from '../actions/DialogFrame';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ApprovalNotice } from './ApprovalNotice';
import { ConfirmationForm } from './ConfirmationForm';
import { PlanDetails } from './PlanDetails';
import { UnknownEffects } from './UnknownEffects';
import { subjectOf } from './subjectOf';

export function ConfirmablePlan(props: {
  request: ActionRequest;
  /** One for each cluster. They take one confirmation. */
  plans: OpenPlan[];
  /** Why the last confirmation did not get through. */
  failure?: string;
  starting?: boolean;
  onConfirm(consent: Consent): void;
  onPlanAgain(): void;
  children?: ReactNode;
}) {
  const { plans, failure } = props;
  const [plan] = plans;
  const effects = effectsOf(plans);
  const text = useTextStyles();
  const [acknowledged, setAcknowledged] = useState<string[]>([]);
  const unknownEffects = effects.length > 0 && (
    <UnknownEffects
      effects={effects}
      acknowledged={acknowledged}
      onChange={setAcknowledged}
    />
  );
  const footer = (
    <div className={text.stack}>
      {failure && (
        <div role="alert">
          <Notice
            look="error"
            title="The confirmation did not get through"
            action={
              <SmallButton onClick={props.onPlanAgain}>Plan again</SmallButton>
            }
          >
            <Sentence text={failure} />
          </Notice>
        </div>
      )}
      <ConfirmationForm
        plan={plan}
        policy={policyOfJob(plans)}
        unacknowledged={effects.filter(
          ({ name }) => !acknowledged.includes(name),
        )}
        starting={props.starting}
        onConfirm={answer => props.onConfirm({ ...answer, acknowledged })}
      />
    </div>
  );
  return (
    <DialogFrame
      subject={subjectOf(props.request, plans)}
      stage={plan.id}
      footer={footer}
    >
      <ApprovalNotice plans={plans} />
      {props.children}
      {/* After a whole component's many steps, they would be hard to find. */}
      {plan.component && unknownEffects}
      <PlanDetails plans={plans} />
      {!plan.component && unknownEffects}
    </DialogFrame>
  );
}
