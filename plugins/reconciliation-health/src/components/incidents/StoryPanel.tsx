import type {
  Incident,
  IncidentExplanation,
} from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';
import { Disclosure } from '../common/Disclosure';
import { Facts } from '../common/Facts';
import { LeftOut } from '../common/LeftOut';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { endings } from '../findings/endings';
import { severities } from '../findings/severities';
import { OperationEntry } from '../history/OperationEntry';
import { TimelineRow } from '../history/TimelineRow';
import { FindingCode } from '../reference/FindingCode';

/** Its explanations, the operations run on it and its end, newest first. */
export function StoryPanel({ incident }: { incident: Incident }) {
  const { explanations, operations, since, endedAt, ending } = incident;
  const text = useTextStyles();
  const showCluster =
    new Set(explanations.map(({ cluster }) => cluster)).size > 1;
  const rows = [
    ...explanations.map((one, index) => ({
      at: one.firstSeenAt,
      row: (
        <ExplanationRow
          key={`${one.cluster} ${one.id}`}
          explanation={one}
          isFirst={index === 0 && !incident.omitted?.explanations}
          showCluster={showCluster}
        />
      ),
    })),
    ...operations.map(one => {
      const at = one.endedAt ?? one.startedAt;
      return {
        at,
        row: (
          <OperationEntry
            key={one.id}
            at={at}
            operation={one}
            showCluster={showCluster}
          />
        ),
      };
    }),
  ].sort((a, b) => b.at.localeCompare(a.at));
  return (
    <Panel title="What happened">
      <ol style={{ margin: 0, padding: 0 }}>
        {endedAt && ending && (
          <TimelineRow
            at={endedAt}
            status={endings[ending]}
            title={endings[ending].meaning}
          />
        )}
        {rows.map(({ row }) => row)}
        <TimelineRow
          at={since}
          status={{ look: 'waiting', label: 'Began' }}
          title="The earliest sign of it in the cluster."
        />
      </ol>
      <LeftOut
        count={incident.omitted?.explanations}
        noun="explanation"
        shown="The newest are shown."
      />
      {incident.hasOlderOperations && (
        <p className={text.muted}>
          Older operations are left out. Each component’s timeline has them.
        </p>
      )}
    </Panel>
  );
}

function ExplanationRow(props: {
  explanation: IncidentExplanation;
  isFirst: boolean;
  showCluster: boolean;
}) {
  const { code, severity, summary, advice, cluster, firstSeenAt, lastSeenAt } =
    props.explanation;
  const text = useTextStyles();
  return (
    <TimelineRow
      at={firstSeenAt}
      status={{
        look: severities[severity].look,
        label: props.isFirst ? 'First explained' : 'New explanation',
      }}
      title={<Sentence text={summary} />}
    >
      <Facts>
        {severities[severity].label}
        <FindingCode code={code} />
        {lastSeenAt ? (
          <span>
            last seen <Ago time={lastSeenAt} />
          </span>
        ) : (
          <strong>still holds</strong>
        )}
        {props.showCluster && `cluster ${cluster}`}
      </Facts>
      {!lastSeenAt && advice && (
        <Disclosure title="What to do">
          <p className={text.body}>
            <Sentence text={advice} />
          </p>
        </Disclosure>
      )}
    </TimelineRow>
  );
}
