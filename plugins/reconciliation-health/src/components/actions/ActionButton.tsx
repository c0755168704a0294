import Lock from '@material-ui/icons/Lock';
import type { ActionRequest } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { actionWording } from '../../actions/actionWording';
import { useUnavailability } from '../../actions/useUnavailability';
import { SmallButton } from '../common/SmallButton';
import { useLook } from '../common/useLook';

/** An action that is not available keeps its button, which then opens the reason. */
export function ActionButton(props: {
  request: ActionRequest;
  label?: string;
}) {
  const { request, label = actionWording[request.action].label } = props;
  const { plan } = useActions();
  const unavailable = useUnavailability()(request);
  const target = request.target ? `: ${request.target.name}` : '';
  const { Icon, color } = useLook('destroys');
  const destroys = request.action === 'purge-data' && !unavailable;
  return (
    <SmallButton
      color={unavailable ? 'default' : 'primary'}
      style={destroys ? { color, borderColor: color } : undefined}
      startIcon={unavailable ? <Lock /> : destroys && <Icon />}
      title={unavailable?.reason.replaceAll('`', '')}
      aria-label={`${label}${target}${unavailable ? ' (not available)' : ''}`}
      aria-haspopup="dialog"
      onClick={() => plan(request)}
    >
      {label}
    </SmallButton>
  );
}
