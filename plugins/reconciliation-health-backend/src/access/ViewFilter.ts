import type {
  AuthService,
  BackstageCredentials,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { NotAllowedError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import {
  auditReadPermission,
  platformReadPermission,
  retainedDataReadPermission,
  type ActionAvailability,
  type ClusterScanStatus,
  type EntityClusterHealth,
  type EntityFinding,
  type EntityHealth,
  type Operation,
  type SavedOutcome,
  unmetNeedsOf,
} from 'backstage-plugin-reconciliation-health-common';
import {
  Dependents,
  plannableActions,
  type Finding,
  type Plan,
  type Ref,
  type Veil,
} from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import type { EntityReport, FindingNotes } from '../database/ScanResult';
import type { StoredSufferer } from '../database/StoredSufferer';
import { ActionAccess, type Gate, type Heading } from './ActionAccess';
import { ApprovalAccess } from './ApprovalAccess';
import { type Caller, identifyIfUser } from './Caller';
import { EntityAccess, type EntityRow, mayReadOf } from './EntityAccess';
import { isAllowed } from './isAllowed';
import { LogAccess } from './LogAccess';
import { type FindingsOnRecord, findingsShownTo } from './operationFindings';
import { sufferersSeen } from './sufferersSeen';
import { entitiesToldOf, type MayRead, unveil, withoutRepeats } from './unveil';
import type { Visible } from './Visible';

/** The parts of an operation that not each of its readers may see whole. */
export type OperationDetails = Pick<
  Operation,
  'findings' | 'saved' | 'dependents' | 'rights'
>;

/** What a notification may tell of a finding. Never its evidence, which may hold log lines. */
export type Headline = Pick<Finding, 'severity' | 'summary' | 'advice'>;

interface OperationOnRecord extends FindingsOnRecord {
  heading: Heading;
  mandate: FindingsOnRecord['mandate'] & { dependents?: Dependents };
  progress: FindingsOnRecord['progress'] & { saved: SavedOutcome[] };
}

/** An entity's health, with all that is stored beside it. */
export interface UnfilteredHealth extends EntityHealth {
  findings: (EntityFinding & FindingNotes)[];
  clusters: (EntityClusterHealth & Pick<EntityReport, 'veil'>)[];
}

function pass<T>(value: T): Visible<T> {
  return value as Visible<T>;
}

/** Decides what a caller may see. It alone makes `Visible` values, so all that leaves the backend has come through here. */
export class ViewFilter {
  private readonly actions: ActionAccess;
  private readonly approvals: ApprovalAccess;
  private readonly entities: EntityAccess;
  private readonly logs: LogAccess;

  constructor(
    private readonly services: {
      auth: AuthService;
      catalog: CatalogService;
      permissions: PermissionsService;
      settings: Pick<Settings, 'admins' | 'auditors' | 'environments'>;
      userInfo: UserInfoService;
    },
  ) {
    this.actions = new ActionAccess(services);
    this.approvals = new ApprovalAccess({ ...services, actions: this.actions });
    this.entities = new EntityAccess(services);
    this.logs = new LogAccess({ ...services, actions: this.actions });
  }

  /** For a notification, which has no credentials to ask the policy with: an owner hears only of what they own. */
  static forOwner<T extends { sufferers: StoredSufferer[] }>(
    owner: string,
    news: readonly T[],
    ownersOf: (entityRef: string) => readonly string[],
  ): Visible<T[]> {
    const owns = (ref: string) => ownersOf(ref).includes(owner);
    return pass(
      news.map(one => ({
        ...one,
        sufferers: sufferersSeen(one.sufferers, owns),
      })),
    );
  }

  /** For a notification: each owner, with those of the things that are theirs. */
  static byOwner<T extends { owners: readonly string[] }>(
    things: readonly T[],
  ): Visible<[string, T[]][]> {
    const owners = new Set(things.flatMap(thing => thing.owners));
    return pass(
      [...owners].map((owner): [string, T[]] => [
        owner,
        things.filter(thing => thing.owners.includes(owner)),
      ]),
    );
  }

  /** For the events service, which only the backend's own plugins and modules can subscribe to. */
  static forModules<T>(value: T): Visible<T> {
    return pass(value);
  }

  /** For a notification: the findings that the initiator could read, with the groups that they had at the start. */
  static forInitiator(
    operation: FindingsOnRecord,
  ): Visible<readonly Headline[]> {
    const nobody = { ownershipRefs: [], isAdmin: false };
    const { asker = nobody } = operation.mandate.request;
    return pass(findingsShownTo(asker, operation));
  }

  /** Whoever may see an entity may see its history, its silences and its autoscalers. */
  async entity(
    credentials: BackstageCredentials,
    entityRef: string,
  ): Promise<Visible<Entity>> {
    return pass(await this.entities.get(entityRef, credentials));
  }

  /** The same, by the way that costs least. */
  async entityOfPage(
    credentials: BackstageCredentials,
    entityRef: string,
  ): Promise<Visible<Entity>> {
    return pass(await this.entities.getQuickly(entityRef, credentials));
  }

  /** Without the other entities and the log lines that the caller may not see. */
  async health(
    credentials: BackstageCredentials,
    entity: Visible<Entity>,
    health: UnfilteredHealth,
  ): Promise<Visible<EntityHealth>> {
    const mayRead = await this.others(credentials, [
      ...health.findings,
      ...health.clusters,
    ]);
    const findings = withoutRepeats(
      health.findings.map(one => unveil(one, mayRead)),
    );
    return pass({
      ...health,
      clusters: health.clusters.map(one => unveil(one, mayRead)),
      findings: await this.logs.withhold(
        findings.map(({ title, namespaces, follows, ...finding }) => finding),
        stringifyEntityRef(entity),
        credentials,
      ),
    });
  }

  /** Refuses a caller who lacks the permission, or whom the cluster does not name as an owner of the pod. */
  async podLogs<T>(
    credentials: BackstageCredentials,
    entity: Visible<Entity>,
    pod: { ref: Ref; owners?: string[] },
    read: () => Promise<T>,
  ): Promise<Visible<T>> {
    await this.logs.assertMayRead(credentials, stringifyEntityRef(entity), pod);
    return pass(await read());
  }

  /** Which of the entities that these tell of the caller may see. */
  others(
    credentials: BackstageCredentials,
    values: readonly { veil?: Veil<unknown> }[],
  ): Promise<MayRead> {
    return this.entities.among(entitiesToldOf(values), credentials);
  }

  /** Those whose entity the caller may see. */
  async rows<T extends EntityRow>(
    credentials: BackstageCredentials,
    rows: readonly T[],
  ): Promise<Visible<{ rows: readonly T[]; mayRead: MayRead }>> {
    const readable = await this.entities.readable(rows, credentials);
    return pass({ rows: readable, mayRead: mayReadOf(rows, readable) });
  }

  seesWithoutEntity(credentials: BackstageCredentials): Promise<boolean> {
    return this.allows(credentials, platformReadPermission);
  }

  async withoutEntity<T>(
    credentials: BackstageCredentials,
    read: () => Promise<T[]>,
  ): Promise<Visible<T[]>> {
    if (!(await this.seesWithoutEntity(credentials))) {
      throw new NotAllowedError(
        `Findings that belong to no entity need the permission \`${platformReadPermission.name}\`.`,
      );
    }
    return pass(await read());
  }

  /** Errors and gaps can name any namespace, so they need the platform permission. */
  async clusters(
    credentials: BackstageCredentials,
    clusters: ClusterScanStatus[],
  ): Promise<Visible<ClusterScanStatus[]>> {
    if (await this.allows(credentials, platformReadPermission))
      return pass(clusters);
    await this.entities.decide(credentials);
    return pass(
      clusters.map(({ name, observedAt, stale, scannable, missing }) => ({
        name,
        observedAt,
        stale,
        scannable,
        missing,
      })),
    );
  }

  /** It tells what each credential may do. A new installation has no admins, and the permission alone decides until it has. */
  async setup<T>(
    credentials: BackstageCredentials,
    read: () => Promise<T>,
  ): Promise<Visible<T>> {
    if (!(await this.allows(credentials, platformReadPermission)))
      throw new NotAllowedError(
        `The set-up needs the permission \`${platformReadPermission.name}\`.`,
      );
    if (
      this.services.settings.admins.length > 0 &&
      !(await identifyIfUser(this.services, credentials))?.isAdmin
    )
      throw new NotAllowedError(
        'The set-up is for the users and groups that `reconciliationHealth.admins` lists.',
      );
    return pass(await read());
  }

  /** `read` gives the data that names one of `owners`, or all of it without them. */
  async retainedData<T>(
    caller: Caller,
    read: (owners?: string[]) => Promise<T[]>,
  ): Promise<Visible<T[]>> {
    if (!(await this.allows(caller.credentials, retainedDataReadPermission))) {
      throw new NotAllowedError(
        `You do not have the permission \`${retainedDataReadPermission.name}\`.`,
      );
    }
    return pass(await read(caller.isAdmin ? undefined : caller.ownershipRefs));
  }

  /** Planning is done as the caller, and refuses one who lacks the permission or the consent. Its answer is theirs whole. */
  planned<T extends Plan | ActionAvailability>(answer: T): Visible<T> {
    return pass(answer);
  }

  /** An entity is named to those who may see it, and an object without one to its owners and to the platform. Others are counted. */
  async dependents(
    caller: Caller,
    { items, notSeen }: Dependents,
  ): Promise<Visible<Dependents>> {
    const { credentials, isAdmin, ownershipRefs } = caller;
    const mayRead = await this.entities
      .among(
        items.flatMap(({ entityRef }) => entityRef ?? []),
        credentials,
      )
      .catch((error): MayRead => {
        if (error instanceof NotAllowedError) return () => false;
        throw error;
      });
    const seesAll =
      isAdmin ||
      (items.some(({ entityRef }) => !entityRef) &&
        (await this.seesWithoutEntity(credentials)));
    const shown = items.filter(({ entityRef, owners }) =>
      entityRef
        ? mayRead(entityRef)
        : seesAll || owners.some(owner => ownershipRefs.includes(owner)),
    );
    const hidden = items.filter(one => !shown.includes(one));
    return pass({
      items: shown,
      notSeen,
      ...(hidden.length > 0 && {
        hidden: {
          count: hidden.length,
          live: hidden.filter(({ isLive }) => isLive).length,
        },
      }),
    });
  }

  /** Refuses a caller who lacks the action's permission or the recorded consent, unless they are one of its approvers. */
  async operation(
    caller: Caller,
    operation: OperationOnRecord,
  ): Promise<Visible<OperationDetails>> {
    if (!this.approvals.isListed(caller, operation.heading))
      await this.actions.assertMayRead(caller, operation.heading);
    return this.detailsOf(caller, operation);
  }

  /** The answer to its confirmation, which has just checked both. */
  async startedOperation(
    caller: Caller,
    operation: OperationOnRecord,
  ): Promise<Visible<OperationDetails>> {
    return operation.heading.startedBy === caller.name
      ? this.detailsOf(caller, operation)
      : this.operation(caller, operation);
  }

  /** The first `limit` that the caller may read. With `needsHealth`, they must be allowed to read its entity's health too. */
  async operations<T extends { heading: Heading }>(
    caller: Caller,
    heads: AsyncIterable<T> | Iterable<T>,
    { limit, needsHealth }: { limit: number; needsHealth?: boolean },
  ): Promise<Visible<T[]>> {
    const gates = new Map<string | undefined, Gate>();
    const readable: T[] = [];
    for await (const head of heads) {
      const { entityRef } = head.heading;
      if (
        needsHealth &&
        entityRef &&
        !(await this.entities.mayReadHealth(entityRef, caller.credentials))
      )
        continue;
      const refusalOf =
        gates.get(entityRef) ??
        (await this.actions.gateFor(caller, entityRef, plannableActions));
      gates.set(entityRef, refusalOf);
      if (!refusalOf(head.heading)) readable.push(head);
      if (readable.length === limit) break;
    }
    return pass(readable);
  }

  /** The first `limit` of the open requests that lack an approval which the caller can give. */
  async waitingFor<T extends { heading: Heading & { id: string } }>(
    caller: Caller,
    open: readonly T[],
    limit: number,
  ): Promise<Visible<T[]>> {
    const waiting: T[] = [];
    for (const head of open) {
      const { approval, id } = head.heading;
      if (approval?.operationIds[0] !== id || waiting.length === limit)
        continue;
      const job = open
        .map(({ heading }) => heading)
        .filter(one => approval.operationIds.includes(one.id));
      const { decidesFor } = await this.approvals.rightsOf(caller, job);
      if (
        unmetNeedsOf(approval).some(({ environment }) =>
          decidesFor.includes(environment),
        )
      )
        waiting.push(head);
    }
    return pass(waiting);
  }

  /** It tells of every team's operations, so a policy that allows all is not enough. */
  async audit<T>(caller: Caller, read: () => Promise<T>): Promise<Visible<T>> {
    if (
      !caller.isAdmin &&
      !caller.ownershipRefs.some(ref =>
        this.services.settings.auditors.includes(ref),
      )
    )
      throw new NotAllowedError(
        'The audit is for the groups that `reconciliationHealth.auditors` or `admins` lists.',
      );
    if (!(await this.allows(caller.credentials, auditReadPermission)))
      throw new NotAllowedError(
        `You do not have the permission \`${auditReadPermission.name}\`.`,
      );
    return pass(await read());
  }

  private async detailsOf(
    caller: Caller,
    operation: OperationOnRecord,
  ): Promise<Visible<OperationDetails>> {
    const { heading, mandate, progress } = operation;
    const rights =
      heading.approval && (await this.approvals.rightsOf(caller, [heading]));
    // An approver who is no owner sees the plan and its progress, and nothing that was read from the workloads.
    const read =
      rights?.mayCancel === false
        ? { findings: [], saved: [] }
        : {
            findings: findingsShownTo(caller, operation),
            saved: progress.saved,
          };
    return pass({
      ...(await this.logs.withholdOfOperation(caller, heading, read)),
      dependents:
        mandate.dependents &&
        (await this.dependents(caller, mandate.dependents)),
      rights,
    });
  }

  private allows(
    credentials: BackstageCredentials,
    permission: BasicPermission,
  ): Promise<boolean> {
    return isAllowed(this.services, credentials, { permission });
  }
}
