import type {
  AuthService,
  BackstageCredentials,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  logsReadPermission,
  type SavedOutcome,
} from 'backstage-plugin-reconciliation-health-common';
import {
  type Evidence,
  type Finding,
  formatRef,
  type Ref,
} from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import type { ActionAccess, Heading } from './ActionAccess';
import { type Caller, identifyUser } from './Caller';
import { isAllowed } from './isAllowed';
import type { StoredEvidence } from './withConsent';

/** Either why the caller may see no line at all, or the refs that the cluster's consent is compared with. */
type Reader = { refusal: string } | Caller;

/** Decides who sees a log line, in a finding, saved with an operation or read from a pod. */
export class LogAccess {
  constructor(
    private readonly services: {
      actions: ActionAccess;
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
    if (!findings.some(hasLogLine)) return findings;
    const reader = await this.readerOf(entityRef, credentials);
    return findings.map(finding => findingShownTo(reader, finding));
  }

  /** For a caller who may read the operation, and so had the cluster's consent for the pods whose logs it saved. */
  async withholdOfOperation(
    caller: Caller,
    heading: Heading,
    { findings, saved }: { findings: Finding[]; saved: SavedOutcome[] },
  ): Promise<{ findings: Finding[]; saved: SavedOutcome[] }> {
    if (saved.length === 0 && !findings.some(hasLogLine))
      return { findings, saved };
    const reader = await this.identify(caller.credentials, () =>
      this.services.actions.mayReadLogs(caller, heading),
    );
    return {
      findings: findings.map(finding => findingShownTo(reader, finding)),
      saved:
        'refusal' in reader
          ? saved.map(outcome => withoutOutput(outcome, reader.refusal))
          : saved,
    };
  }

  async assertMayRead(
    credentials: BackstageCredentials,
    entityRef: string,
    { ref, owners = [] }: { ref: Ref; owners?: string[] },
  ): Promise<void> {
    const refusal = refusalFor(
      await this.readerOf(entityRef, credentials),
      ref,
      owners,
    );
    if (refusal) throw new NotAllowedError(`The log is withheld. ${refusal}`);
  }

  private readerOf(
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<Reader> {
    return this.identify(credentials, () =>
      isAllowed(this.services, credentials, {
        permission: logsReadPermission,
        resourceRef: entityRef,
      }),
    );
  }

  private async identify(
    credentials: BackstageCredentials,
    isPermitted: () => Promise<boolean>,
  ): Promise<Reader> {
    if (!this.services.auth.isPrincipal(credentials, 'user'))
      return { refusal: 'Only a signed-in user can see it.' };
    try {
      return (await isPermitted())
        ? await identifyUser(this.services, credentials)
        : {
            refusal: `Seeing it needs the permission ${logsReadPermission.name} on this entity.`,
          };
    } catch {
      return { refusal: 'Your access to it could not be checked. Try again.' };
    }
  }
}

function hasLogLine({ evidence }: Finding): boolean {
  return evidence.some(entry => entry.restrictedTo);
}

/** An exit message can be the end of the log. The first one follows the summary's first colon, as no name has one. */
function withoutOutput(
  { ref, summary, logs }: SavedOutcome,
  why: string,
): SavedOutcome {
  return {
    ref,
    summary: summary.replace(/:.*/s, '. Its exit message is withheld.'),
    logs: logs.map(({ pod, container }) => ({
      pod,
      container,
      error: `It is withheld. ${why}`,
    })),
  };
}

function findingShownTo<T extends Finding>(reader: Reader, finding: T): T {
  return {
    ...finding,
    evidence: finding.evidence.map(entry => shownTo(reader, entry)),
  };
}

function shownTo(
  reader: Reader,
  { owners = [], ...entry }: StoredEvidence,
): Evidence {
  if (!entry.restrictedTo) return entry;
  const refusal = refusalFor(reader, entry.restrictedTo, owners);
  return refusal
    ? { label: entry.label, text: `The log line is withheld. ${refusal}` }
    : entry;
}

/** What would let the reader see an object's log, unless they may. */
function refusalFor(
  reader: Reader,
  object: Ref,
  owners: readonly string[],
): string | undefined {
  if ('refusal' in reader) return reader.refusal;
  return reader.isAdmin ||
    owners.some(owner => reader.ownershipRefs.includes(owner))
    ? undefined
    : `To see it, the annotation reconciliation-health/owners on ${formatRef(
        object,
      )}, its owner or its namespace must name you or one of your groups.`;
}
