import { InputError } from '@backstage/errors';
import {
  type CreatePlanRequest,
  isDataAction,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import { actionDefinitions } from 'reconciliation-health-engine';

/** What the OpenAPI schema cannot say: which parts go with which action. */
export function checkRequest({
  action,
  entityRef,
  target,
  options = {},
}: CreatePlanRequest): void {
  const refuse = (problem: string) => {
    throw new InputError(`The action ${action} ${problem}.`);
  };
  for (const [option, value] of Object.entries(options))
    if (
      value &&
      !actionDefinitions[action].options?.some(known => known === option)
    )
      refuse(`has no option ${option}`);
  if (takesWholeEntity(action) && target)
    refuse('takes the whole entity, and no target');
  if (!isDataAction(action)) {
    if (!entityRef) refuse('needs an entityRef');
    return;
  }
  if (entityRef) refuse('takes no entityRef');
  if (!target || target.namespace)
    refuse(
      'needs a volume or a data record as its target, without a namespace',
    );
}
