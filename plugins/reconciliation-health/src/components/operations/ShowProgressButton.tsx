import { useActions } from '../../actions/ActionsContext';
import { SmallButton } from '../common/SmallButton';

export function ShowProgressButton({ id }: { id: string }) {
  const { showOperation } = useActions();
  return (
    <SmallButton
      color="primary"
      aria-haspopup="dialog"
      onClick={() => showOperation(id)}
    >
      Show progress
    </SmallButton>
  );
}
