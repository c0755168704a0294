import type { ActionRequest } from '../../actions/ActionRequest';
import { useUnavailability } from '../../actions/useUnavailability';
import { DialogButtons } from '../actions/DialogButtons';
import { DialogFrame } from '../actions/DialogFrame';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { ReattachForm } from '../retained/ReattachForm';
import { PlanReview } from './PlanReview';

export function PlanView({ request }: { request: ActionRequest }) {
  const text = useTextStyles();
  const unavailable = useUnavailability()(request);
  if (!unavailable) {
    return request.action === 'reattach-data' && !request.options ? (
      <ReattachForm request={request} />
    ) : (
      // A plan for the options of a moment ago must never show under the new ones.
      <PlanReview key={JSON.stringify(request.options)} request={request} />
    );
  }
  return (
    <DialogFrame
      subject={request}
      stage="unavailable"
      footer={<DialogButtons />}
    >
      <div role="alert">
        <Notice look="locked" title="This action is not available">
          <Sentence text={unavailable.reason} />
        </Notice>
      </div>
      <Part title="What would enable it">
        <p className={text.body}>
          <Sentence text={unavailable.remedy} />
        </p>
      </Part>
    </DialogFrame>
  );
}
