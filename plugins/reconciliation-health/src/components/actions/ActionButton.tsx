import Lock from '@material-ui/icons/Lock';
import { actionDefinitions } from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from '../../actions/ActionRequest';
import { useActions } from '../../actions/ActionsContext';
import { useUnavailability } from '../../actions/useUnavailability';
import { SmallButton } from '../common/SmallButton';
import { useLook } from '../common/useLook';

/** An action that is not available keeps its button, which then opens the reason. */
export function ActionButton(props: {
  request: ActionRequest;
  label?: string;
}) {
  const { wording, destroysData } = actionDefinitions[props.request.action];
  const { request, label = wording.label } = props;
  const { plan } = useActions();
  const unavailable = useUnavailability()(request);
  const target = request.target ? `: ${request.target.name}` : '';
  const { Icon, color } = useLook('destroys');
  const destroys = destroysData && !unavailable;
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
