import type { OpenPlan } from 'backstage-plugin-reconciliation-health-common';
import { type ReactNode, useState } from 'react';
import type { ActionRequest } from '../../actions/ActionRequest';
import type { Consent } from '../../actions/usePlan';
import { DialogFrame } from '../actions/DialogFrame';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { ConfirmationForm } from './ConfirmationForm';
import { PlanDetails } from './PlanDetails';
import { UnknownEffects } from './UnknownEffects';

export function ConfirmablePlan(props: {
  request: ActionRequest;
  plan: OpenPlan;
  /** Why the last confirmation did not get through. */
  failure?: string;
  starting?: boolean;
  onConfirm(consent: Consent): void;
  onPlanAgain(): void;
  children?: ReactNode;
}) {
  const { plan, failure } = props;
  const text = useTextStyles();
  const [acknowledged, setAcknowledged] = useState<string[]>([]);
  const unknownEffects = plan.unknownEffects.length > 0 && (
    <UnknownEffects
      effects={plan.unknownEffects}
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
        unacknowledged={
          plan.unknownEffects.filter(({ name }) => !acknowledged.includes(name))
            .length
        }
        starting={props.starting}
        onConfirm={confirmation =>
          props.onConfirm({ confirmation, acknowledged })
        }
      />
    </div>
  );
  return (
    <DialogFrame
      subject={{ ...props.request, otherClusters: plan.otherClusters }}
      stage={plan.id}
      footer={footer}
    >
      {props.children}
      {/* After a whole component's many steps, they would be hard to find. */}
      {plan.component && unknownEffects}
      <PlanDetails plan={plan} />
      {!plan.component && unknownEffects}
    </DialogFrame>
  );
}
