import { makeStyles } from '@material-ui/core';
import { EnvironmentHealth } from 'backstage-plugin-reconciliation-health-common';
import {
  ELSEWHERE,
  statusOfEnvironment,
} from '../../health/statusOfEnvironment';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(({ palette, spacing }) => ({
  list: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: spacing(1),
    margin: 0,
    padding: 0,
    listStyle: 'none',
  },
  item: {
    padding: spacing(0.75, 1.25),
    border: `1px solid ${palette.divider}`,
    borderRadius: 6,
    columnGap: spacing(1),
  },
}));

export function EnvironmentList({
  environments = [],
  outdated,
}: {
  environments?: EnvironmentHealth[];
  outdated: boolean;
}) {
  const classes = useStyles();
  const text = useTextStyles();
  if (environments.length === 0) return null;
  return (
    <ul aria-label="Environments" className={classes.list}>
      {environments.map(environment => (
        <li
          key={environment.name ?? ''}
          className={`${text.row} ${classes.item}`}
        >
          <strong className={text.body}>{environment.name ?? ELSEWHERE}</strong>{' '}
          <StatusLabel {...statusOfEnvironment(environment, outdated)} />
        </li>
      ))}
    </ul>
  );
}
