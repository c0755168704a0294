import { makeStyles } from '@material-ui/core/styles';
import type { Ref } from 'backstage-plugin-reconciliation-health-common';
import { plural } from '../../health/plural';
import { Disclosure } from '../common/Disclosure';
import { useTextStyles } from '../common/useTextStyles';
import { useOwnCluster } from './ClusterNames';

const SHOWN_UNFOLDED = 6;

const useStyles = makeStyles(theme => ({
  groups: {
    display: 'grid',
    gridTemplateColumns: 'fit-content(40%) minmax(0, 1fr)',
    alignItems: 'baseline',
    gap: theme.spacing(0.75, 2),
    margin: 0,
    '& dd': { margin: 0 },
  },
  cluster: {
    margin: 0,
    fontSize: '0.8125rem',
    fontWeight: 700,
    color: theme.palette.textSubtle,
  },
  group: { display: 'contents' },
  names: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: theme.spacing(0.5),
    margin: 0,
    padding: 0,
    listStyle: 'none',
    fontSize: '0.875rem',
  },
}));

interface Props {
  refs: Ref[];
  home?: string;
}

/** One list, or one for each cluster where there are several. */
export function RemovalList({ refs, home }: Props) {
  const classes = useStyles();
  const text = useTextStyles();
  const ownCluster = useOwnCluster();
  if (!ownCluster) return <Groups refs={refs} home={home} />;
  const clusterOf = ({ cluster = ownCluster }: Ref) => cluster;
  return (
    <>
      {[...new Set(refs.map(clusterOf))].sort().map(cluster => (
        <div
          key={cluster}
          role="group"
          aria-label={`Cluster ${cluster}`}
          className={text.tightStack}
        >
          <p className={classes.cluster}>Cluster {cluster}</p>
          <Groups refs={refs.filter(ref => clusterOf(ref) === cluster)} />
        </div>
      ))}
    </>
  );
}

/** Grouped by kind, and by namespace outside `home`. A long group is folded, but its kind and count always show. */
function Groups({ refs, home }: Props) {
  const classes = useStyles();
  const text = useTextStyles();
  return (
    <dl className={classes.groups}>
      {groupsOf(refs, home).map(([label, names]) => {
        const list = (
          <ul className={classes.names}>
            {names.map((name, index) => (
              <li key={index} className={text.code}>
                {name}
              </li>
            ))}
          </ul>
        );
        return (
          <div key={label} className={classes.group}>
            <dt className={text.muted}>{label}</dt>
            <dd>
              {names.length > SHOWN_UNFOLDED ? (
                <Disclosure title={plural(names.length, 'object')}>
                  {list}
                </Disclosure>
              ) : (
                list
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function groupsOf(refs: Ref[], home?: string): [string, string[]][] {
  const groups = new Map<string, string[]>();
  for (const { kind, namespace, name } of refs) {
    const label =
      namespace && namespace !== home ? `${kind} in ${namespace}` : kind;
    const names = groups.get(label) ?? [];
    names.push(name);
    groups.set(label, names);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b, 'en'));
}
