import {
  describeNeed,
  OpenPlan,
  policyOfJob,
} from 'backstage-plugin-reconciliation-health-common';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';

export function ApprovalNotice({ plans }: { plans: readonly OpenPlan[] }) {
  const { approvals } = policyOfJob(plans);
  if (approvals.length === 0) return null;
  return (
    <Notice look="waiting" title="It needs a second person">
      <Sentence
        text={`${approvals
          .map(describeNeed)
          .join(' ')} Nothing is changed until then.`}
      />
    </Notice>
  );
}
