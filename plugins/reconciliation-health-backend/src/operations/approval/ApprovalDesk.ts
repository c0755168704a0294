import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import {
  Decision,
  DecisionRequest,
  describeNeed,
  hasStarted,
  unmetNeedsOf,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { ActionAccess } from '../../access/ActionAccess';
import { ApprovalAccess } from '../../access/ApprovalAccess';
import { Caller } from '../../access/Caller';
import { readFreeText } from '../../util/readFreeText';
import { ApprovalStore, OpenRequest } from '../store/ApprovalStore';
import { OperationStore } from '../store/OperationStore';
import type { Heading } from '../store/StoredOperation';
import { StoredOperation } from '../store/StoredOperation';
import { RequestRecorder } from './RequestRecorder';
import {
  describeAdditions,
  planAsRequester,
  PlanningServices,
  Replanned,
  requesterOf,
} from './planAsRequester';

const NOTHING_WRITTEN = 'Nothing was written.';

const headingsOf = (operations: readonly StoredOperation[]) =>
  operations.map(({ heading }) => heading);

/** Approves, rejects, withdraws and expires requests. Only `start` and the last approval lead to a write. */
export class ApprovalDesk {
  private readonly access: ApprovalAccess;
  private readonly requests: ApprovalStore;

  constructor(
    private readonly services: PlanningServices & {
      access: ActionAccess;
      db: Knex;
      recorder: RequestRecorder;
    },
  ) {
    this.access = new ApprovalAccess({ ...services, actions: services.access });
    this.requests = new ApprovalStore(services.db);
  }

  /** One that comes just after another has started the operation changes nothing, and is no error. */
  async approve(
    caller: Caller,
    id: string,
    { note }: DecisionRequest,
  ): Promise<void> {
    const { recorder } = this.services;
    await this.decide(caller, [await this.headingOf(id)], 'approved', note);
    await this.whileOpen(id, async request => {
      await this.decide(
        caller,
        headingsOf(request.operations),
        'approved',
        note,
      );
      const requester = await requesterOf(this.services, request);
      const job = requester && (await this.planAgain(requester, request));
      // By the fresh plans, since whom the cluster names as an owner may have changed too.
      const headings = headingsOf(
        job?.map(({ operation }) => operation) ?? request.operations,
      );
      const decision = await this.decide(caller, headings, 'approved', note);
      const isNews = unmetNeedsOf(request.approval).some(({ environment }) =>
        decision.environments.includes(environment),
      );
      const approval = {
        ...request.approval,
        decisions: [
          ...request.approval.decisions,
          ...(isNews ? [decision] : []),
        ],
      };
      if (unmetNeedsOf(approval).length > 0)
        await recorder.keepWaiting(request, approval);
      else if (job) await recorder.start(request, approval, job);
      else
        await recorder.keepWaiting(request, { ...approval, stage: 'approved' });
    });
    await this.assertNotEnded(id);
  }

  async reject(
    caller: Caller,
    id: string,
    { note }: DecisionRequest,
  ): Promise<void> {
    await this.decide(caller, [await this.headingOf(id)], 'rejected', note);
    const wasOpen = await this.whileOpen(id, async request => {
      const { approval } = request;
      const decision = await this.decide(
        caller,
        headingsOf(request.operations),
        'rejected',
        note,
      );
      await this.services.recorder.end(
        request,
        {
          state: 'rejected',
          outcome: `Rejected by \`${caller.name}\`. ${NOTHING_WRITTEN}`,
        },
        {
          approval: {
            ...approval,
            decisions: [...approval.decisions, decision],
          },
        },
      );
    });
    if (wasOpen) return;
    await this.assertNotEnded(id);
    throw new ConflictError(
      'It has started, so it cannot be rejected any more. Its owners can cancel it.',
    );
  }

  /** For a request that was approved when its requester's sign-in had expired. */
  async start(caller: Caller, id: string): Promise<void> {
    const { isRequester } = await this.access.rightsOf(caller, [
      await this.headingOf(id),
    ]);
    if (!isRequester)
      throw new NotAllowedError('Only the one who asked for it can start it.');
    await this.whileOpen(id, async request => {
      const unmet = unmetNeedsOf(request.approval);
      if (unmet.length > 0)
        throw new ConflictError(
          `It is not approved yet. ${unmet.map(describeNeed).join(' ')}`,
        );
      await this.services.recorder.start(
        request,
        request.approval,
        await this.planAgain(caller, request),
      );
    });
    await this.assertNotEnded(id);
  }

  /** For a caller who may cancel it. It does nothing to an operation that has started. */
  async withdraw({ name }: Caller, id: string): Promise<void> {
    await this.whileOpen(id, request =>
      this.services.recorder.end(
        request,
        {
          state: 'cancelled',
          outcome: `Withdrawn by \`${name}\`. ${NOTHING_WRITTEN}`,
        },
        { cancelledBy: name },
      ),
    );
  }

  async expireDue(): Promise<void> {
    for (const id of await this.requests.listExpired(Date.now()))
      await this.whileOpen(id, async () => {});
  }

  /** A plan that has grown ends the request: neither its requester nor its approvers have seen what would go. */
  private async planAgain(
    requester: Caller,
    request: OpenRequest,
  ): Promise<Replanned[]> {
    const job: Replanned[] = [];
    for (const operation of request.operations)
      job.push(await planAsRequester(this.services, requester, operation));
    const additions = describeAdditions(job);
    if (!additions) return job;
    const outcome = `The plan has grown since it was asked for. ${additions} ${NOTHING_WRITTEN} It needs a new request, and a new approval.`;
    await this.services.recorder.end(request, { state: 'outdated', outcome });
    throw new ConflictError(outcome);
  }

  /** Runs `change` on the request, again if another got in first, or ends the request if it has expired. Gives whether it ran. */
  private async whileOpen(
    id: string,
    change: (request: OpenRequest) => Promise<void>,
  ): Promise<boolean> {
    const [first] = (await this.operation(id)).heading.approval
      ?.operationIds ?? [id];
    let request = await this.requests.find(first);
    while (request) {
      const hasExpired = Date.parse(request.approval.expiresAt) <= Date.now();
      try {
        await (hasExpired
          ? this.services.recorder.end(request, {
              state: 'expired',
              outcome: `The request has expired. ${NOTHING_WRITTEN}`,
            })
          : change(request));
        return !hasExpired;
      } catch (error) {
        const { version } = request;
        request = await this.requests.find(first);
        if (request?.version === version) throw error;
      }
    }
    return false;
  }

  private async decide(
    caller: Caller,
    job: readonly Heading[],
    verdict: Decision['verdict'],
    note: string | undefined,
  ): Promise<Decision> {
    const { decidesFor, whyNotDecide } = await this.access.rightsOf(
      caller,
      job,
    );
    if (whyNotDecide) throw new NotAllowedError(whyNotDecide);
    return {
      by: caller.name,
      at: new Date().toISOString(),
      verdict,
      environments: decidesFor,
      note: note?.trim() ? readFreeText(note, 'note') : undefined,
    };
  }

  private async assertNotEnded(id: string): Promise<void> {
    const { heading, conclusion } = await this.operation(id);
    if (conclusion && !hasStarted(heading))
      throw new ConflictError(conclusion.outcome);
  }

  private async headingOf(id: string): Promise<Heading> {
    const { heading } = await this.operation(id);
    if (!heading.approval)
      throw new ConflictError('This operation needed no approval.');
    return heading;
  }

  private async operation(id: string): Promise<StoredOperation> {
    const operation = await new OperationStore(this.services.db).find({ id });
    if (!operation) throw new NotFoundError(`No operation ${id} was found`);
    return operation;
  }
}
