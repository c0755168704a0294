import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { findingSilencePermission } from 'backstage-plugin-reconciliation-health-common';
import { identifyUser } from '../access/Caller';
import { isAllowed } from '../access/isAllowed';
import type { OwnedRef } from '../entities/ownedRefOf';
import type { PluginContext } from '../health/PluginContext';

/** Undefined if the caller may silence the entity's findings. */
export async function whyNotSilence(
  context: PluginContext,
  entity: OwnedRef,
  credentials: BackstageCredentials,
): Promise<string | undefined> {
  if (!context.auth.isPrincipal(credentials, 'user'))
    return 'Only a signed-in user can silence a finding.';

  const resourceRef = entity.ref;
  const request = { permission: findingSilencePermission, resourceRef };
  if (!(await isAllowed(context, credentials, request)))
    return `You lack the permission ${findingSilencePermission.name}.`;

  const { isAdmin, ownershipRefs } = await identifyUser(context, credentials);
  return isAdmin || entity.owners.some(ref => ownershipRefs.includes(ref))
    ? undefined
    : `Only an owner of ${resourceRef}, or an admin, can silence its findings.`;
}
