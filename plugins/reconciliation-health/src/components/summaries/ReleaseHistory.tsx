import type { ReleaseSummary } from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';
import { useTableStyles } from '../common/useTableStyles';

export function ReleaseHistory({ release }: { release: ReleaseSummary }) {
  const classes = useTableStyles();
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
