import { InputError } from '@backstage/errors';
import {
  type CreatePlanRequest,
  isDataAction,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import {
  actionDefinitions,
  isNamespaceName,
} from 'reconciliation-health-engine';

const LONGEST_TRIAL_DAYS = 90;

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
  const { trialSeconds, namespaces } = options;
  if (
    trialSeconds !== undefined &&
    !(
      Number.isInteger(trialSeconds) &&
      trialSeconds >= 0 &&
      trialSeconds <= LONGEST_TRIAL_DAYS * 86_400
    )
  )
    refuse(
      `needs a whole number for trialSeconds, of at most ${LONGEST_TRIAL_DAYS} days`,
    );
  if (options.environment === '')
    refuse('needs a name for environment. Leave it out for all');
  if (
    namespaces?.length === 0 ||
    namespaces?.some(name => !isNamespaceName(name))
  )
    refuse(
      'needs one or more namespace names for namespaces. Leave it out for all',
    );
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
