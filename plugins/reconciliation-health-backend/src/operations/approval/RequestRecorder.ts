import type { AuditorService } from '@backstage/backend-plugin-api';
import { Approval } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { ChangeSignal } from '../../clusters/ChangeSignal';
import { Settings } from '../../config/Settings';
import { Meters } from '../../metrics/Meters';
import { Outbox } from '../../notifications/Outbox';
import { iso } from '../../util/iso';
import {
  operationEvents,
  operationMessages,
} from '../reading/operationMessages';
import { ApprovalStore, OpenRequest } from '../store/ApprovalStore';
import { OperationStore } from '../store/OperationStore';
import { Conclusion, StoredOperation } from '../store/StoredOperation';
import { auditEnd } from '../store/auditFacts';
import { Replanned } from './planAsRequester';

function withApproval(
  operation: StoredOperation,
  approval: Approval,
): StoredOperation {
  return { ...operation, heading: { ...operation.heading, approval } };
}

/** Stores what becomes of a request, together with the news of it. Each method throws if the request has changed since it was read. */
export class RequestRecorder {
  constructor(
    private readonly services: {
      auditor: AuditorService;
      changes: Pick<ChangeSignal, 'publish'>;
      db: Knex;
      meters: Meters;
      settings: Settings;
    },
  ) {}

  async keepWaiting(request: OpenRequest, approval: Approval): Promise<void> {
    const operations = request.operations.map(one =>
      withApproval(one, approval),
    );
    await this.change(request, 'waits', async tx => {
      for (const operation of operations)
        await new OperationStore(tx).updateRequest(operation);
      const messages = operationMessages(
        operations[0],
        this.services.settings.notifications,
      );
      await new Outbox(tx).add('notifications', messages, Date.now());
    });
  }

  async start(
    request: OpenRequest,
    approval: Approval,
    job: readonly Replanned[],
  ): Promise<void> {
    await this.change(request, 'starts', async tx => {
      for (const { operation, lockKeys } of job)
        await new OperationStore(tx).updateRequest(
          withApproval(operation, { ...approval, stage: 'started' }),
          lockKeys,
        );
    });
  }

  async end(
    request: OpenRequest,
    { state, outcome }: Omit<Conclusion, 'endedAt'>,
    {
      approval = request.approval,
      cancelledBy,
    }: { approval?: Approval; cancelledBy?: string } = {},
  ): Promise<void> {
    const {
      auditor,
      meters,
      settings: { notifications },
    } = this.services;
    const now = Date.now();
    const conclusion = { state, outcome, endedAt: iso(now) };
    const operations = request.operations.map(one => ({
      ...withApproval(one, approval),
      cancelledBy,
    }));
    await this.change(request, 'ends', async tx => {
      const [store, outbox] = [new OperationStore(tx), new Outbox(tx)];
      for (const operation of operations) {
        await store.updateRequest(operation);
        await store.conclude(operation.heading.id, conclusion);
        await outbox.add(
          'events',
          operationEvents(operation, notifications, conclusion),
          now,
        );
      }
      if (cancelledBy !== operations[0].heading.startedBy)
        await outbox.add(
          'notifications',
          operationMessages(operations[0], notifications, conclusion),
          now,
        );
    });
    for (const operation of operations) {
      meters.noteOperation(operation.heading.action, conclusion);
      await auditEnd(auditor, operation, conclusion);
    }
  }

  private async change(
    ...args: Parameters<ApprovalStore['change']>
  ): Promise<void> {
    await new ApprovalStore(this.services.db).change(...args);
    this.services.changes.publish();
  }
}
