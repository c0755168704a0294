import { Notice } from './Notice';
import { Sentence } from './Sentence';

export function ChangeFailure({ failure }: { failure?: string }) {
  if (!failure) return null;
  return (
    <div role="alert">
      <Notice look="error" title="The change was not saved">
        <Sentence text={failure} />
      </Notice>
    </div>
  );
}
