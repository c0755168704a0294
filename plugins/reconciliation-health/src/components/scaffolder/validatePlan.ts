import type { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import { policyOfJob } from 'backstage-plugin-reconciliation-health-common';
import { describeError } from '../../api/describeError';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { DecommissionPlanOptions, planForForm, requestOf } from './planForForm';

/** Plans once more, so that a run is not started only to be refused. */
export const validatePlan: CustomFieldValidator<
  string[],
  DecommissionPlanOptions
> = async (acknowledged = [], field, { apiHolder, formData, uiSchema }) => {
  const api = apiHolder.get(reconciliationHealthApiRef);
  const request = requestOf(formData, uiSchema?.['ui:options']);
  if (!api || !request) return;
  try {
    const { plans, effects } = await planForForm(api, request);
    const [blocker] = plans.flatMap(({ blockers }) => blockers);
    const open = effects
      .map(({ name }) => name)
      .filter(name => !acknowledged.includes(name));
    if (blocker)
      field.addError(
        `The plan is blocked. ${blocker.message.replaceAll('`', '')}`,
      );
    else if (open.length > 0)
      field.addError(
        `Acknowledge ${open.join(
          ', ',
        )}. If one is not in the plan below, plan again.`,
      );
    else if (
      policyOfJob(plans).needsReason &&
      !String(
        formData[uiSchema?.['ui:options']?.reason ?? 'reason'] ?? '',
      ).trim()
    )
      field.addError('Give a reason. The change policy asks for one.');
  } catch (error) {
    field.addError(
      `No plan could be made. ${describeError(error).replaceAll('`', '')}`,
    );
  }
};
