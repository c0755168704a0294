import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { formatRef } from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';
import type { OperationRun } from './run/OperationRun';
import { hasLostNamespace } from './run/hasLostNamespace';
import type { Ending, Subject } from '../store/StoredOperation';

const reasons = {
  started: 'OperationStarted',
  succeeded: 'OperationSucceeded',
  failed: 'OperationFailed',
  cancelled: 'OperationCancelled',
  unknown: 'OperationOutcomeUnknown',
};

/** An Event lives beside its object, so one about an object whose namespace has gone is about that namespace. */
async function standingFor(
  run: OperationRun,
  subject: Subject,
): Promise<Subject> {
  return subject.namespace && (await hasLostNamespace(run, subject))
    ? {
        apiVersion: 'v1',
        group: '',
        kind: 'Namespace',
        name: subject.namespace,
      }
    : subject;
}

/** Says who did what and why, and no more, since Events have a wider audience. Fixed names make a repeat harmless. */
async function leaveEvent(
  run: OperationRun,
  subject: Subject,
  ending?: Ending,
): Promise<void> {
  const { heading, mandate, cancelledBy } = run.operation;
  const { id, action, entityRef, startedBy, approval, reason } = heading;
  const approvers = approval?.decisions.map(({ by }) => by).join(' and ');
  const state = ending?.state ?? 'started';
  const whole = mandate.plan.component ? 'the component' : 'finished Jobs';
  const what = heading.target ? formatRef(heading.target) : whole;
  const now = new Date().toISOString();
  try {
    const { apiVersion, kind, namespace, name, uid } = await standingFor(
      run,
      subject,
    );
    await run.client.create(subject, {
      apiVersion: 'v1',
      kind: 'Event',
      metadata: {
        name: `${PLUGIN_ID}-${id}-${ending ? 'end' : 'start'}`,
        namespace: namespace ?? 'default',
      },
      involvedObject: { apiVersion, kind, namespace, name, uid },
      // A Warning would come back as evidence against the object.
      type: 'Normal',
      reason: reasons[state],
      message: `${action} of ${what}${
        entityRef ? ` for ${entityRef}` : ''
      }, started by ${startedBy}${
        approvers ? `, approved by ${approvers}` : ''
      }: ${state === 'unknown' ? 'outcome unknown' : state}${
        state === 'cancelled' ? ` by ${cancelledBy}` : ''
      }. Operation ${id}.${
        reason ? ` Reason: ${reason.replace(/\s+/g, ' ')}` : ''
      }`,
      source: { component: PLUGIN_ID },
      firstTimestamp: now,
      lastTimestamp: now,
      count: 1,
    });
  } catch (error) {
    run.signal.throwIfAborted();
    run.services.logger.warn(
      `Could not leave an Event for operation ${id}: ${describeError(error)}`,
    );
  }
}

/** One in each cluster that the operation works in. */
export async function leaveEvents(
  run: OperationRun,
  ending?: Ending,
): Promise<void> {
  const { subject, otherSubjects = [] } = run.operation.mandate;
  await Promise.all(
    [subject, ...otherSubjects].map(one => leaveEvent(run, one, ending)),
  );
}
