import { Notice } from './Notice';
import { Sentence } from './Sentence';

export function ChangeFailure({
  failure,
  title = 'The change was not saved',
}: {
  failure?: string;
  title?: string;
}) {
  if (!failure) return null;
  return (
    <div role="alert">
      <Notice look="error" title={title}>
        <Sentence text={failure} />
      </Notice>
    </div>
  );
}
