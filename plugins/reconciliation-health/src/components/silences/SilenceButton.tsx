import Lock from '@material-ui/icons/Lock';
import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { SmallButton } from '../common/SmallButton';
import { looks } from '../common/Status';
import { ownSilenceOf } from './ownSilenceOf';
import { useMaySilence } from './useMaySilence';

/** Someone who may not silence keeps the button, which then opens the reason. */
export function SilenceButton({ finding }: { finding: EntityFinding }) {
  const { silence } = useActions();
  const maySilence = useMaySilence();
  const label = ownSilenceOf(finding) ? 'Change or end silence' : 'Silence';
  return (
    <SmallButton
      startIcon={maySilence ? <looks.silenced.Icon /> : <Lock />}
      aria-label={`${label}: ${finding.code}${
        maySilence ? '' : ' (not available)'
      }`}
      aria-haspopup="dialog"
      onClick={() => silence(finding)}
    >
      {label}
    </SmallButton>
  );
}
