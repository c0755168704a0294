import { useCauses } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { leadOf } from '../../health/leadOf';

export function CauseFilterNotice({ cause }: { cause: string }) {
  const { change } = useAddress();
  const { answer, loading } = useCauses({ cause });
  const found = answer?.items.find(({ key }) => key === cause);
  return (
    <Notice
      look="info"
      title="Filtered to one cause"
      action={
        <SmallButton onClick={() => change({ cause: undefined })}>
          Remove this filter
        </SmallButton>
      }
    >
      {found && <Sentence text={leadOf(found.summary)} />}
      {answer &&
        !loading &&
        !found &&
        'It is no longer open on any component that you may see.'}
    </Notice>
  );
}
