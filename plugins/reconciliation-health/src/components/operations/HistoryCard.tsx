import { makeStyles } from '@material-ui/core/styles';
import type { OperationSummary } from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { titleOf } from '../../actions/actionWording';
import { useHistory } from '../../actions/useHistory';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { SmallButton } from '../common/SmallButton';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { statusOf } from './operationStatus';
import { whoAndWhen } from './whoAndWhen';

const useStyles = makeStyles(theme => ({
  row: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    alignItems: 'start',
    gap: theme.spacing(2),
  },
}));

/** Absent until there is something that the user may see. */
export function HistoryCard({
  title = 'History',
  showCluster,
}: {
  title?: string;
  showCluster: boolean;
}) {
  const text = useTextStyles();
  const { items, failure, loadOlder } = useHistory();
  if (items.length === 0 && !failure && !loadOlder) return null;
  return (
    <Panel title={title}>
      <div className={text.stack}>
        {failure && (
          <Notice
            look="offline"
            title="The history of actions could not be read"
          >
            {failure}
          </Notice>
        )}
        <DividedList
          more={
            loadOlder && (
              <SmallButton onClick={loadOlder}>Load older</SmallButton>
            )
          }
        >
          {items.map(operation => (
            <HistoryRow
              key={operation.id}
              operation={operation}
              showCluster={showCluster}
            />
          ))}
        </DividedList>
      </div>
    </Panel>
  );
}

function HistoryRow(props: {
  operation: OperationSummary;
  showCluster: boolean;
}) {
  const { operation, showCluster } = props;
  const text = useTextStyles();
  const { showOperation } = useActions();
  const title = titleOf(operation);
  return (
    <li className={useStyles().row}>
      <div className={text.tightStack}>
        <div className={text.row}>
          <StatusLabel {...statusOf(operation)} />
          <strong className={text.body}>
            <Sentence text={title} />
          </strong>
        </div>
        {operation.outcome && (
          <p className={text.body}>
            <Sentence text={operation.outcome} />
          </p>
        )}
        <Facts>
          {whoAndWhen(operation)}
          {showCluster && `cluster ${operation.cluster}`}
        </Facts>
      </div>
      <SmallButton
        color="primary"
        aria-label={`Details: ${title.replaceAll('`', '')}`}
        aria-haspopup="dialog"
        onClick={() => showOperation(operation.id)}
      >
        Details
      </SmallButton>
    </li>
  );
}
