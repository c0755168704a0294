import type {
  BackstageCredentials,
  AuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { logsReadPermission } from 'backstage-plugin-reconciliation-health-common';
import {
  type Evidence,
  type Finding,
  formatRef,
} from 'reconciliation-health-engine';
import { type Caller, identifyUser } from './Caller';
import type { Settings } from '../config/Settings';
import type { StoredEvidence } from './withConsent';

/** Either why the caller may see no line at all, or the refs that the cluster's consent is compared with. */
type Reader = { refusal: string } | Caller;

/** Decides who sees a log line. Every finding must pass through here on its way out. */
export class LogAccess {
  constructor(
    private readonly services: {
      auth: AuthService;
      permissions: PermissionsService;
      settings: Pick<Settings, 'admins'>;
      userInfo: UserInfoService;
    },
  ) {}

  /** Replaces each line that the caller may not see with a sentence on what would show it. */
  async withhold<T extends Finding>(
    findings: T[],
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<T[]> {
    if (
      !findings.some(({ evidence }) =>
        evidence.some(entry => entry.restrictedTo),
      )
    )
      return findings;
    const reader = await this.identify(entityRef, credentials).catch(() => ({
      refusal: 'Your access to it could not be checked. Try again.',
    }));
    return findings.map(finding => ({
      ...finding,
      evidence: finding.evidence.map(entry => shownTo(reader, entry)),
    }));
  }

  private async identify(
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<Reader> {
    const { auth, permissions } = this.services;
    if (!auth.isPrincipal(credentials, 'user')) {
      return { refusal: 'Only a signed-in user can see it.' };
    }
    const [decision] = await permissions.authorize(
      [{ permission: logsReadPermission, resourceRef: entityRef }],
      { credentials },
    );
    if (decision.result !== AuthorizeResult.ALLOW) {
      return {
        refusal: `Seeing it needs the permission ${logsReadPermission.name} on this entity.`,
      };
    }
    return identifyUser(this.services, credentials);
  }
}

function shownTo(
  reader: Reader,
  { owners = [], ...entry }: StoredEvidence,
): Evidence {
  if (!entry.restrictedTo) return entry;
  const withheld = (why: string) => ({
    label: entry.label,
    text: `The log line is withheld. ${why}`,
  });
  if ('refusal' in reader) return withheld(reader.refusal);
  if (
    reader.isAdmin ||
    owners.some(owner => reader.ownershipRefs.includes(owner))
  )
    return entry;
  return withheld(
    `To see it, the annotation reconciliation-health/owners on ${formatRef(
      entry.restrictedTo,
    )}, ` + 'its owner or its namespace must name you or one of your groups.',
  );
}
