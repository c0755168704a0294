import { makeStyles } from '@material-ui/core/styles';
import type { ReleaseSummary } from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';

const useStyles = makeStyles(theme => ({
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    fontSize: '0.8125rem',
    '& th, & td': { padding: theme.spacing(0.5, 1, 0.5, 0), textAlign: 'left' },
    '& td': { overflowWrap: 'anywhere' },
    '& th': {
      fontWeight: 400,
      color: theme.palette.textSubtle,
      borderBottom: `1px solid ${theme.palette.divider}`,
    },
  },
}));

export function ReleaseHistory({ release }: { release: ReleaseSummary }) {
  const classes = useStyles();
  if (release.history.length === 0) return null;
  return (
    <table
      className={classes.table}
      aria-label={`Revisions of ${release.ref.name}`}
    >
      <thead>
        <tr>
          <th scope="col">Revision</th>
          <th scope="col">Status</th>
          <th scope="col">Chart</th>
          <th scope="col">When</th>
        </tr>
      </thead>
      <tbody>
        {release.history.map((entry, index) => (
          <tr key={index}>
            <td>{entry.revision ?? '–'}</td>
            <td>{entry.status ?? '–'}</td>
            <td>{entry.chartVersion ?? '–'}</td>
            <td>{entry.deployedAt ? <Ago time={entry.deployedAt} /> : '–'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
