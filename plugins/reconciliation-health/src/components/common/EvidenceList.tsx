import { makeStyles } from '@material-ui/core/styles';
import type { Evidence } from 'backstage-plugin-reconciliation-health-common';
import { CodeBlock } from './CodeBlock';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  evidence: {
    display: 'grid',
    gridTemplateColumns: 'fit-content(25%) minmax(0, 1fr)',
    alignItems: 'baseline',
    gap: theme.spacing(0.75, 2),
    margin: 0,
    '& dt': { minWidth: 96 },
  },
  entry: { display: 'contents' },
}));

export function EvidenceList({ evidence }: { evidence: Evidence[] }) {
  const classes = useStyles();
  const { muted, body } = useTextStyles();
  return (
    <dl className={classes.evidence}>
      {evidence.map(({ label, text, preformatted }, index) => (
        <div key={index} className={classes.entry}>
          <dt className={muted}>{label}</dt>
          <dd className={body}>
            {preformatted ? <CodeBlock text={text} label={label} /> : text}
          </dd>
        </div>
      ))}
    </dl>
  );
}
