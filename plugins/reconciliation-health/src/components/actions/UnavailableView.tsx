import type { Unavailability } from '../../actions/useUnavailability';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { DialogButtons } from './DialogButtons';
import { DialogFrame, type DialogHeading } from './DialogFrame';

export function UnavailableView({
  unavailable,
  ...heading
}: DialogHeading & { unavailable: Unavailability }) {
  const text = useTextStyles();
  return (
    <DialogFrame {...heading} stage="unavailable" footer={<DialogButtons />}>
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
