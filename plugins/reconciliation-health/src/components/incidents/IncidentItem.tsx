import {
  type IncidentSummary,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { plural } from '../../health/plural';
import { Actor } from '../common/Actor';
import { Facts } from '../common/Facts';
import { LinkToIncident } from '../common/LinkToIncident';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { IncidentLabels } from './IncidentLabels';

const ENTITIES_SHOWN = 3;

export function IncidentItem({ incident }: { incident: IncidentSummary }) {
  const { id, title, code, entities, entityCount, acknowledgement, endedAt } =
    incident;
  const text = useTextStyles();
  const shown = entities.slice(0, ENTITIES_SHOWN);
  return (
    <article aria-label={code} className={text.tightStack}>
      <IncidentLabels incident={incident} />
      <div>
        <LinkToIncident id={id} className={text.body}>
          <strong>
            <Sentence text={leadOf(title)} />
          </strong>
        </LinkToIncident>
      </div>
      <Facts>
        {entityCount === 0
          ? 'No entity claims its objects'
          : `${plural(entityCount, 'component')}: ${shown
              .map(({ entityRef }) => shortRef(entityRef))
              .join(', ')}${
              entityCount > shown.length
                ? ` and ${entityCount - shown.length} more`
                : ''
            }`}
        {acknowledgement ? (
          <span>
            acknowledged by <Actor name={acknowledgement.by} />
          </span>
        ) : (
          !endedAt && 'nobody is on it'
        )}
      </Facts>
    </article>
  );
}
