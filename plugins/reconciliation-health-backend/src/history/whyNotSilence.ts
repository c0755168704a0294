import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { findingSilencePermission } from 'backstage-plugin-reconciliation-health-common';
import { identifyUser } from '../access/Caller';
import { isAllowed } from '../access/isAllowed';
import { ownersOf } from '../entities/readEntityQuery';
import type { PluginContext } from '../health/PluginContext';

/** Undefined if the caller may silence the entity's findings. */
export async function whyNotSilence(
  context: PluginContext,
  entity: Entity,
  credentials: BackstageCredentials,
): Promise<string | undefined> {
  if (!context.auth.isPrincipal(credentials, 'user'))
    return 'Only a signed-in user can silence a finding.';

  const resourceRef = stringifyEntityRef(entity);
  const request = { permission: findingSilencePermission, resourceRef };
  if (!(await isAllowed(context, credentials, request)))
    return `You lack the permission ${findingSilencePermission.name}.`;

  const { isAdmin, ownershipRefs } = await identifyUser(context, credentials);
  return isAdmin || ownersOf(entity).some(ref => ownershipRefs.includes(ref))
    ? undefined
    : `Only an owner of ${resourceRef}, or an admin, can silence its findings.`;
}
