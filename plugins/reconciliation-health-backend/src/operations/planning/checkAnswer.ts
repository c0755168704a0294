import { InputError } from '@backstage/errors';
import {
  PlanPolicy,
  StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import { Plan } from 'reconciliation-health-engine';
import { readFreeText } from '../../util/readFreeText';

export function readReason(
  given: string | undefined,
  { environments, needsReason }: PlanPolicy,
): string | undefined {
  if (given?.trim()) return readFreeText(given, 'reason');
  if (!needsReason) return undefined;
  throw new InputError(
    `Give a reason. The change policy of ${environments
      .map(name => `\`${name}\``)
      .join(' or ')} asks for one.`,
  );
}

export function checkAnswer(
  plan: Plan,
  { confirmation, acknowledged = [] }: StartOperationRequest,
): void {
  const isClick = plan.confirmsByClick && !confirmation;
  if (!isClick && confirmation !== plan.confirmation)
    throw new InputError(
      `The confirmation is wrong. Type \`${plan.confirmation}\`.`,
    );
  const open = plan.unknownEffects.find(
    ({ name }) => !acknowledged.includes(name),
  );
  if (open)
    throw new InputError(
      open.isDependent
        ? `${open.message} Acknowledge that as \`${open.name}\`.`
        : `The effect of \`${open.name}\` is unknown, and has to be acknowledged by that name.`,
    );
}
