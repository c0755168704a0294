import type { IncidentSummary } from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { nameClusters } from '../common/nameClusters';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { severities } from '../findings/severities';
import { FindingCode } from '../reference/FindingCode';
import { formatSeconds } from './formatSeconds';
import { statusOfIncident } from './statusOfIncident';

/** What an incident is, and since when, in one line. */
export function IncidentLabels({ incident }: { incident: IncidentSummary }) {
  const {
    severity,
    state,
    silenced,
    explained,
    clusters,
    code,
    since,
    endedAt,
  } = incident;
  const isStale = !endedAt && clusters.some(({ stale }) => stale);
  return (
    <div className={useTextStyles().row}>
      {!endedAt && <StatusLabel {...severities[severity]} />}
      {state !== 'open' && <StatusLabel {...statusOfIncident(incident)} />}
      {state === 'open' && !explained && (
        <StatusLabel look="waiting" label="Waits for proof" />
      )}
      {silenced && <StatusLabel look="silenced" label="Silenced" />}
      {isStale && <StatusLabel look="offline" label="May be out of date" />}
      <Facts>
        <FindingCode code={code} />
        <span>
          began <Ago time={since} />
        </span>
        {endedAt &&
          `lasted ${formatSeconds(
            (Date.parse(endedAt) - Date.parse(since)) / 1000,
          )}`}
        {nameClusters(clusters.map(({ name }) => name))}
      </Facts>
    </div>
  );
}
