import { makeStyles } from '@material-ui/core/styles';
import type { RetainedDataItem } from 'backstage-plugin-reconciliation-health-common';
import { formatSize } from 'backstage-plugin-reconciliation-health-common';

import { ActionButton } from '../actions/ActionButton';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { Sentence } from '../common/Sentence';
import { refId } from '../common/refId';
import { StatusLabel } from '../common/StatusLabel';
import { useTableStyles } from '../common/useTableStyles';
import { useTextStyles } from '../common/useTextStyles';
import { withSecrets } from '../common/withSecrets';

const useStyles = makeStyles(theme => ({
  table: {
    '&& td': {
      padding: theme.spacing(1.5, 2, 1.5, 0),
      fontSize: '0.875rem',
      lineHeight: '30px',
      verticalAlign: 'top',
    },
    '&& td:last-child': { width: '1%', paddingRight: 0 },
    '& tr + tr': { borderTop: `1px solid ${theme.palette.divider}` },
    // Too narrow for columns: the origin and the buttons each get a line, and the other cells their own labels.
    [theme.breakpoints.down('sm')]: {
      '& thead': { display: 'none' },
      '& tr': {
        display: 'flex',
        flexWrap: 'wrap',
        gap: theme.spacing(0.5, 3),
        padding: theme.spacing(1, 0, 1.5),
      },
      '&& td': { padding: 0 },
      '&& td:first-child, && td:last-child': { width: '100%' },
      '& td[data-label]::before': {
        content: 'attr(data-label) " "',
        color: theme.palette.textSubtle,
      },
    },
  },
  short: { whiteSpace: 'nowrap' },
  buttons: {
    display: 'flex',
    gap: theme.spacing(1),
    whiteSpace: 'nowrap',
  },
}));

export function RetainedDataTable(props: {
  items: RetainedDataItem[];
  /** The list itself could not be read again. */
  outdated: boolean;
}) {
  const classes = useStyles();
  return (
    <table
      aria-label="Retained data"
      className={`${useTableStyles().table} ${classes.table}`}
    >
      <thead>
        <tr>
          {['Origin', 'Size', 'Retained', 'Reserved for', 'Actions'].map(
            title => (
              <th key={title} scope="col" className={classes.short}>
                {title}
              </th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {props.items.map(data => (
          <Row
            key={refId(data.ref, data.cluster)}
            data={data}
            outdated={props.outdated || data.stale}
          />
        ))}
      </tbody>
    </table>
  );
}

function Row({
  data,
  outdated,
}: {
  data: RetainedDataItem;
  outdated: boolean;
}) {
  const { ref, cluster, origin, entityRef, retainedAt, reservedFor } = data;
  const classes = useStyles();
  const text = useTextStyles();
  const request = { cluster, target: ref, data };
  const trouble = troubleOf(data);
  return (
    <tr>
      <td>
        <div className={text.row}>
          <strong>
            {origin.namespace}/{origin.name}
          </strong>
          {outdated && (
            <StatusLabel look="offline" label="May be out of date" />
          )}
        </div>
        <Facts>
          {`${ref.kind} ${ref.name}`}
          {`cluster ${cluster}`}
          {data.accessModes?.join(', ')}
          {data.storageClass && `class ${data.storageClass}`}
        </Facts>
        <Facts>
          {entityRef && `from ${entityRef}`}
          {data.owners.length > 0 && `owned by ${data.owners.join(', ')}`}
          {withSecrets(data.secrets)}
        </Facts>
        {trouble && (
          <p className={text.row}>
            <StatusLabel look="warning" label={trouble.label} />
            <span className={text.body}>
              <Sentence text={trouble.detail} />
            </span>
          </p>
        )}
      </td>
      <td data-label="Size" className={classes.short}>
        {formatSize(data.size) ?? 'Unknown'}
      </td>
      <td data-label="Retained" className={classes.short}>
        {retainedAt ? <Ago time={retainedAt} /> : 'Unknown'}
      </td>
      <td data-label="Reserved for">
        {reservedFor ? (
          <code className={text.code}>
            {reservedFor.namespace}/{reservedFor.name}
          </code>
        ) : (
          'Nobody'
        )}
      </td>
      <td>
        <div className={classes.buttons}>
          <ActionButton
            label="Reattach"
            request={{ ...request, action: 'reattach-data' }}
          />
          {!data.isInUse && (
            <ActionButton
              label="Purge data"
              request={{ ...request, action: 'purge-data' }}
            />
          )}
        </div>
      </td>
    </tr>
  );
}

function troubleOf({ passedOverFor, isInUse }: RetainedDataItem) {
  if (isInUse)
    return {
      label: 'In use, without its Secrets',
      detail:
        'Its claim is back, and its Secrets are not. Reattach it where it is to bring them back.',
    };
  return (
    passedOverFor && {
      label: 'Not in use',
      detail: `The claim that it is reserved for has the other volume \`${passedOverFor}\`. Remove that claim, and reattach the data.`,
    }
  );
}
