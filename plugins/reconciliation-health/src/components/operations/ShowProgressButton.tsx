import { useActions } from '../../actions/ActionsContext';
import { SmallButton } from '../common/SmallButton';

export function ShowProgressButton({
  id,
  label = 'Show progress',
}: {
  id: string;
  label?: string;
}) {
  const { showOperation } = useActions();
  return (
    <SmallButton
      color="primary"
      aria-haspopup="dialog"
      onClick={() => showOperation(id)}
    >
      {label}
    </SmallButton>
  );
}
