import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AuthService,
  BackstageCredentials,
  LoggerService,
} from '@backstage/backend-plugin-api';
import {
  AuthenticationError,
  CustomErrorBase,
  NotAllowedError,
  ResponseError,
} from '@backstage/errors';
import type { ActionContext } from '@backstage/plugin-scaffolder-node';
import {
  PLUGIN_ID,
  type ReconciliationHealthClient,
  type RequestOptions,
} from 'backstage-plugin-reconciliation-health-common';
import type { AllowedTemplates } from './AllowedTemplates';

const DEFAULT_POLL_MS = 1000;
/** With one poll's pause between them, enough to outlast a restart of the backend. */
const MAX_ATTEMPTS = 120;

export interface Services {
  auth: AuthService;
  client: ReconciliationHealthClient;
  templates: Pick<AllowedTemplates, 'assertListed'>;
  /** Where the app has the Retained data page, if not at its usual path. */
  retainedDataPath?: string;
  pollMs?: number;
}

export type StepContext = Pick<
  ActionContext<{}>,
  | 'checkpoint'
  | 'getInitiatorCredentials'
  | 'isDryRun'
  | 'logger'
  | 'signal'
  | 'templateInfo'
>;

export class TaskCancelledError extends CustomErrorBase {
  readonly name = 'TaskCancelledError';
}

/** One step's access to the backend, as the user who started the task. */
export class Session {
  static async toRead(services: Services, step: StepContext): Promise<Session> {
    const credentials = await step.getInitiatorCredentials();
    if (!services.auth.isPrincipal(credentials, 'user')) {
      throw new NotAllowedError(
        'This action acts as the user who started the task, and no user started this one.',
      );
    }
    return new Session(services, step, credentials);
  }

  /** A dry run may come from any template, since it starts nothing. */
  static async toWrite(
    services: Services,
    step: StepContext,
  ): Promise<Session> {
    const session = await Session.toRead(services, step);
    if (!step.isDryRun) await session.assertMayWrite();
    return session;
  }

  readonly logger: LoggerService;
  private readonly lastReports = new Map<string, string>();

  private constructor(
    private readonly services: Services,
    readonly step: StepContext,
    private readonly credentials: BackstageCredentials,
  ) {
    this.logger = step.logger;
  }

  get retainedDataPath(): string | undefined {
    return this.services.retainedDataPath;
  }

  assertMayWrite(): Promise<void> {
    return this.services.templates.assertListed(
      this.step.templateInfo,
      this.credentials,
    );
  }

  /** Every call of the API may be repeated, so one that finds the backend away is tried again. */
  async call<T>(
    request: (
      client: ReconciliationHealthClient,
      options: RequestOptions,
    ) => Promise<T>,
  ): Promise<T> {
    const { auth, client, pollMs = DEFAULT_POLL_MS } = this.services;
    for (let attempt = 1; ; attempt++) {
      const options = await auth.getPluginRequestToken({
        onBehalfOf: this.credentials,
        targetPluginId: PLUGIN_ID,
      });
      try {
        return await request(client, options);
      } catch (error) {
        if (!isOutage(error) || attempt === MAX_ATTEMPTS) throw explain(error);
        if (attempt === 1)
          this.logger.warn('The backend does not answer. Trying again.');
        // Not cut short by cancelling: the lost answer may be that of an operation which has to be cancelled.
        await sleep(pollMs);
      }
    }
  }

  assertNotCancelled(): void {
    if (this.step.signal?.aborted)
      throw new TaskCancelledError('The task was cancelled.');
  }

  /** Waits for the next poll. */
  async pause(): Promise<void> {
    await sleep(this.services.pollMs ?? DEFAULT_POLL_MS);
  }

  /** Logs the line unless it was the last one on this topic. */
  report(topic: string, line: string): void {
    if (this.lastReports.get(topic) === line) return;
    this.lastReports.set(topic, line);
    this.logger.info(line);
  }
}

function isOutage(error: unknown): boolean {
  return error instanceof ResponseError
    ? [502, 503, 504].includes(error.statusCode)
    : String(error) === 'TypeError: fetch failed';
}

/** A `ResponseError`'s own message gives only the status. */
function explain(error: unknown): unknown {
  if (!(error instanceof ResponseError)) return error;
  if (error.statusCode === 401) {
    return new AuthenticationError(
      'The sign-in that started this task has expired. An operation that was started goes on: ' +
        "follow it on the entity's page, or retry the task.",
    );
  }
  const { name, message } = error.cause;
  return Object.assign(new Error(message), {
    name,
    statusCode: error.statusCode,
  });
}
