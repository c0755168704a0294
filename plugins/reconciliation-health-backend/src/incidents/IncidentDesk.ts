import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  type Acknowledgement,
  type AcknowledgementRequest,
  type Incident,
  incidentAcknowledgePermission,
} from 'backstage-plugin-reconciliation-health-common';
import { type Caller, identifyCaller, identifyIfUser } from '../access/Caller';
import { isAllowed } from '../access/isAllowed';
import { derive, type Visible } from '../access/Visible';
import { IncidentStore, type StoredIncident } from '../database/IncidentStore';
import { readOperationsOn } from '../database/operationsOn';
import type { PluginContext } from '../health/PluginContext';
import { summarizeOperation } from '../operations/reading/describeOperation';
import { toHead } from '../operations/store/OperationStore';
import { readFreeText } from '../util/readFreeText';
import { detailsOf } from './detailsOf';
import type { IncidentReader } from './IncidentReader';
import { summarizeIncident } from './summary/summarizeIncident';

const MAX_OPERATIONS = 100;

/** One incident's page, and who is on it. */
export class IncidentDesk {
  private readonly store: IncidentStore;

  constructor(
    private readonly context: PluginContext & { incidents: IncidentReader },
  ) {
    this.store = new IncidentStore(context.db);
  }

  async read(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<Visible<Incident>> {
    return derive(
      await this.context.incidents.one(id, credentials),
      async ({ incident, ...seen }) => ({
        ...summarizeIncident(incident, seen),
        ...detailsOf(incident.sufferers, seen),
        ...(await this.operationsOn(incident, credentials)),
        mayAcknowledge: Boolean(await this.acknowledger(credentials)),
      }),
    );
  }

  async acknowledge(
    id: string,
    asked: AcknowledgementRequest,
    credentials: BackstageCredentials,
  ): Promise<Visible<Acknowledgement>> {
    const { seen, user } = await this.authorize(id, credentials);
    const { sufferers, acknowledgement: earlier } = seen.incident;
    const made = {
      by: user.name,
      at: new Date().toISOString(),
      note: readFreeText(asked.note, 'note'),
    };
    if (sufferers.every(({ end }) => end))
      throw new ConflictError('The incident has ended.');
    if (earlier && earlier.by !== user.name && !asked.takeOver)
      throw new ConflictError(
        `${earlier.by} has acknowledged it already. Take it over, or leave it to them.`,
      );
    const about = [...new Set(sufferers.map(({ entityRef }) => entityRef))];
    if (!(await this.store.acknowledge(id, { ...made, about }, earlier?.by)))
      throw new ConflictError('Someone else has just acknowledged it.');
    return derive(seen, () => made);
  }

  async withdraw(id: string, credentials: BackstageCredentials): Promise<void> {
    const { seen, user } = await this.authorize(id, credentials);
    const by = seen.incident.acknowledgement?.by;
    if (by && by !== user.name && !user.isAdmin)
      throw new NotAllowedError(
        `Only ${by}, or an admin, can withdraw it. You can take it over.`,
      );
    if (by) await this.store.acknowledge(id, undefined, by);
  }

  private async authorize(id: string, credentials: BackstageCredentials) {
    const seen = await this.context.incidents.one(id, credentials);
    const user = await this.acknowledger(credentials);
    if (!user)
      throw new NotAllowedError(
        `Acknowledging needs a signed-in user with the permission ${incidentAcknowledgePermission.name}.`,
      );
    return { seen, user };
  }

  private async acknowledger(
    credentials: BackstageCredentials,
  ): Promise<Caller | undefined> {
    const user = await identifyIfUser(this.context, credentials);
    const request = { permission: incidentAcknowledgePermission };
    return user && (await isAllowed(this.context, credentials, request))
      ? user
      : undefined;
  }

  /** A service that may not act sees none. */
  private async operationsOn(
    { sufferers }: StoredIncident,
    credentials: BackstageCredentials,
  ): Promise<Pick<Incident, 'operations' | 'hasOlderOperations'>> {
    const { db, filter } = this.context;
    const caller = await identifyCaller(this.context, credentials).catch(
      error => {
        if (error instanceof NotAllowedError) return undefined;
        throw error;
      },
    );
    if (!caller) return { operations: [] };
    const newestFirst = (await readOperationsOn(db, sufferers))
      .map(toHead)
      .reverse();
    const readable = await filter.operations(caller, newestFirst, {
      limit: MAX_OPERATIONS + 1,
    });
    return {
      operations: readable
        .slice(0, MAX_OPERATIONS)
        .map(summarizeOperation)
        .reverse(),
      hasOlderOperations: readable.length > MAX_OPERATIONS || undefined,
    };
  }
}
