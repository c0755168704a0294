import { makeStyles } from '@material-ui/core/styles';
import ArrowForward from '@material-ui/icons/ArrowForward';
import type { Ref } from 'backstage-plugin-reconciliation-health-common';
import { refId } from '../common/refId';
import { insetColor, MONOSPACE, useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  chain: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: theme.spacing(1),
    margin: 0,
    padding: 0,
    '& > li': {
      display: 'flex',
      alignItems: 'center',
      gap: theme.spacing(1),
      minWidth: 0,
    },
    '& svg': { color: theme.palette.textSubtle, fontSize: 18 },
  },
  link: {
    padding: theme.spacing(0.75, 1.25),
    borderRadius: 6,
    border: `1px solid ${theme.palette.divider}`,
  },
  cause: {
    borderColor: theme.palette.textSubtle,
    background: insetColor(theme),
  },
  name: {
    fontFamily: MONOSPACE,
    fontSize: '0.8125rem',
    overflowWrap: 'anywhere',
  },
}));

/** `cluster` is the finding's, where every object is that names no other. */
export function CauseChain(props: { chain: Ref[]; cluster: string }) {
  const { chain } = props;
  const clusters = chain.map(ref => ref.cluster ?? props.cluster);
  const leavesCluster = clusters.some(name => name !== props.cluster);
  const classes = useStyles();
  const text = useTextStyles();
  return (
    <ol className={classes.chain}>
      {chain.map((ref, index) => {
        const isCause = index > 0 && index === chain.length - 1;
        const entersCluster =
          leavesCluster && clusters[index] !== clusters[index - 1];
        const namesNamespace =
          ref.namespace &&
          (entersCluster || ref.namespace !== chain[index - 1]?.namespace);
        return (
          <li key={refId(ref)}>
            {index > 0 && <ArrowForward />}
            <div className={`${classes.link} ${isCause ? classes.cause : ''}`}>
              <div className={text.muted}>
                {ref.kind}
                {namesNamespace && ` in ${ref.namespace}`}
                {entersCluster && (
                  <>
                    {' '}
                    · cluster <strong>{clusters[index]}</strong>
                  </>
                )}
                {isCause && <strong> · cause</strong>}
              </div>
              <div className={classes.name}>{ref.name}</div>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
