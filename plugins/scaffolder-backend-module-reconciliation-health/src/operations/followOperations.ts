import { durationToMilliseconds } from '@backstage/types';
import { Operation } from 'backstage-plugin-reconciliation-health-common';
import { Session } from '../access/Session';
import { describeStarted } from '../text/describeResult';
import { withoutLinks } from '../text/withoutLinks';
import { Answer } from './checkAnswer';
import { failureIn, readOperations } from './readOperations';

/** Well within the life of the sign-in that started the task. */
const USUAL_APPROVAL_TIMEOUT = { minutes: 30 };

export interface Following {
  answer: Answer;
  /** Lets the step end while the operations still run. */
  isFarEnough?(operation: Operation): boolean;
}

/**
 * Ends when they have succeeded or come far enough, and throws when one has failed. Unless the template says
 * otherwise, it throws when nobody has approved in time, since a later step may rely on their work.
 */
export async function followOperations(
  session: Session,
  ids: string[],
  { answer, isFarEnough }: Following,
  isLast = true,
): Promise<Operation[]> {
  const deadline =
    Date.now() +
    durationToMilliseconds(answer.approvalTimeout ?? USUAL_APPROVAL_TIMEOUT);
  for (;;) {
    const operations = await readOperations(session, ids);
    session.assertNotCancelled();
    const failure = failureIn(operations);
    if (failure) throw new Error(withoutLinks(failure));
    if (
      operations.every(one => one.state === 'succeeded' || isFarEnough?.(one))
    )
      return operations;

    const { awaitingApproval, operationUrl } = describeStarted(
      operations,
      session.retainedDataPath,
    );
    const endsAtOnce = answer.ifApprovalNeeded === 'end';
    if (awaitingApproval && endsAtOnce && isLast) return operations;
    if (awaitingApproval && (endsAtOnce || Date.now() >= deadline))
      throw new Error(
        `It still awaits approval, so the task ends here. [The request](${operationUrl}) stays open, and starts once it is approved.${
          isLast ? '' : ' Run the template again then, for the other clusters.'
        }`,
      );
    await session.pause();
  }
}
