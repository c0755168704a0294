import {
  type IncidentFilter,
  shortRef,
  type TeamIncidents,
} from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { useTeamIncidents } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { CompleteSince } from '../common/LeftOut';
import { LinkToIncident } from '../common/LinkToIncident';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { LoadState } from '../overview/LoadState';
import { PeriodSelect } from '../overview/PeriodSelect';
import { formatSeconds } from './formatSeconds';

const TEAMS_SHOWN = 10;

export function TeamsPanel({ filter }: { filter: IncidentFilter }) {
  const text = useTextStyles();
  const result = useTeamIncidents({ ...filter, days: useAddress().days });
  const teams = result.answer?.items;
  return (
    <Panel title="By team" aside={<PeriodSelect />}>
      <div className={text.stack}>
        <LoadState result={result} what="the teams’ figures" />
        <CompleteSince time={result.answer?.completeSince} />
        {teams?.length === 0 && !result.failure && (
          <p className={text.muted}>No incident was open in this period.</p>
        )}
        {teams && teams.length > 0 && (
          <DividedList label="Teams" limit={TEAMS_SHOWN}>
            {teams.map(team => (
              <Team key={team.owner ?? ''} team={team} />
            ))}
          </DividedList>
        )}
      </div>
    </Panel>
  );
}

function Team({ team }: { team: TeamIncidents }) {
  const { owner, open, resolved, secondsToResolve: seconds, recurring } = team;
  const text = useTextStyles();
  return (
    <li className={text.tightStack}>
      <div className={text.row}>
        <strong className={text.body}>
          {owner ? shortRef(owner) : 'No owner'}
        </strong>
        <Facts>
          {`${open} open`}
          {`${resolved} resolved`}
          {seconds &&
            `time to resolve: median ${formatSeconds(
              seconds.median,
            )}, longest ${formatSeconds(seconds.longest)}`}
        </Facts>
      </div>
      {recurring.length === 0 && (
        <p className={text.muted}>No cause has recurred.</p>
      )}
      {recurring.map(({ title, count, cluster, lastIncidentId }) => (
        <p key={lastIncidentId} className={text.body}>
          <strong>{count} times</strong> in cluster {cluster}:{' '}
          <LinkToIncident id={lastIncidentId}>
            <Sentence text={leadOf(title)} />
          </LinkToIncident>
        </p>
      ))}
    </li>
  );
}
