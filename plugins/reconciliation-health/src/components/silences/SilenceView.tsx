import {
  type EntityFinding,
  findingSilencePermission,
} from 'backstage-plugin-reconciliation-health-common';
import { UnavailableView } from '../actions/UnavailableView';
import { ownSilenceOf } from './ownSilenceOf';
import { SilenceForm } from './SilenceForm';
import { useMaySilence } from './useMaySilence';

const unavailable = {
  reason: 'You may not silence this entity’s findings, or end a silence.',
  remedy: `You must be one of the entity’s owners or an admin, and have the permission \`${findingSilencePermission.name}\`.`,
};

export function SilenceView({ finding }: { finding: EntityFinding }) {
  const heading = {
    title: `${ownSilenceOf(finding) ? 'Silence of' : 'Silence'} \`${
      finding.code
    }\``,
    facts: [`cluster ${finding.cluster}`],
  };
  return useMaySilence() ? (
    <SilenceForm finding={finding} heading={heading} />
  ) : (
    <UnavailableView {...heading} unavailable={unavailable} />
  );
}
