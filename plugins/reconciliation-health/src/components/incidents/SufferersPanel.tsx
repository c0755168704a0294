import {
  type Incident,
  shortRef,
  type Sufferer,
} from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { LeftOut } from '../common/LeftOut';
import { formatMoment } from '../common/formatMoment';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { ComponentLink } from '../overview/ComponentLink';
import { statusOfIncident } from './statusOfIncident';

const SHOWN_AT_FIRST = 10;

export function SufferersPanel({ incident }: { incident: Incident }) {
  const { sufferers, entityCount, endedAt } = incident;
  const text = useTextStyles();
  const showCluster = new Set(sufferers.map(({ cluster }) => cluster)).size > 1;
  return (
    <Panel
      title={endedAt ? 'Who suffered' : 'Who suffers'}
      aside={
        entityCount > 0 && (
          <p className={text.muted}>{plural(entityCount, 'component')}</p>
        )
      }
    >
      <DividedList limit={SHOWN_AT_FIRST}>
        {sufferers.map(one => (
          <SuffererItem
            key={[one.entityRef, one.cluster, one.since].join()}
            sufferer={one}
            showCluster={showCluster}
          />
        ))}
      </DividedList>
      <LeftOut
        count={incident.omitted?.sufferers}
        noun="component"
        shown="Those that still suffer come first."
      />
    </Panel>
  );
}

function SuffererItem({
  sufferer,
  showCluster,
}: {
  sufferer: Sufferer;
  showCluster: boolean;
}) {
  const {
    entityRef,
    owner,
    cluster,
    objects,
    findingId,
    waitsFor,
    resolvesAt,
    since,
    endedAt,
    silenced,
  } = sufferer;
  const text = useTextStyles();
  return (
    <li className={text.tightStack}>
      <div className={`${text.row} ${text.body}`}>
        {entityRef ? (
          <ComponentLink
            entityRef={entityRef}
            finding={findingId ? { id: findingId, cluster } : undefined}
          />
        ) : (
          <strong>No entity</strong>
        )}
        <StatusLabel {...statusOfIncident(sufferer)} />
        {silenced && <StatusLabel look="silenced" label="Silenced" />}
      </div>
      {objects.length > 0 && (
        <p className={text.body}>
          <Sentence
            text={objects
              .map(({ kind, name }) => `${kind} \`${name}\``)
              .join(', ')}
          />
        </p>
      )}
      {waitsFor && (
        <p className={text.body}>
          <strong>No proof yet:</strong> <Sentence text={waitsFor} />
        </p>
      )}
      <Facts>
        {owner && shortRef(owner)}
        {showCluster && `cluster ${cluster}`}
        <span>
          began <Ago time={since} />
        </span>
        {endedAt && (
          <span>
            ended <Ago time={endedAt} />
          </span>
        )}
        {resolvesAt &&
          `resolved at ${formatMoment(resolvesAt)} if it stays well`}
      </Facts>
    </li>
  );
}
