import { makeStyles } from '@material-ui/core/styles';
import type {
  Evidence,
  Finding,
} from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { CodeBlock } from '../common/CodeBlock';
import { Notice } from '../common/Notice';
import { refId } from '../common/refId';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { CauseChain } from './CauseChain';

const useStyles = makeStyles(theme => ({
  heading: { margin: 0, fontSize: '0.875rem', fontWeight: 700 },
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

export function FindingDetails({ finding }: { finding: Finding }) {
  const text = useTextStyles();
  const { chain, evidence, advice } = finding;
  const inChain = new Set(chain.map(ref => refId(ref)));
  const others = finding.affects.filter(ref => !inChain.has(refId(ref)));
  const unlisted = finding.affectedCount - finding.affects.length;
  return (
    <div className={text.stack}>
      <Part title={chain.length > 1 ? 'From symptom to cause' : 'Where'}>
        <CauseChain chain={chain} />
      </Part>
      {(others.length > 0 || unlisted > 0) && (
        <Part title="Also affects">
          <p className={text.body}>
            <Sentence
              text={others.map(ref => `${ref.kind} \`${ref.name}\``).join(', ')}
            />
            {unlisted > 0 && `${others.length ? ' and ' : ''}${unlisted} more`}
          </p>
        </Part>
      )}
      {evidence.length > 0 && (
        <Part title="Evidence">
          <EvidenceList evidence={evidence} />
        </Part>
      )}
      <Notice look="info" title="What to do">
        <Sentence text={advice} />
      </Notice>
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className={useTextStyles().tightStack}>
      <h4 className={useStyles().heading}>{title}</h4>
      {children}
    </div>
  );
}

function EvidenceList({ evidence }: { evidence: Evidence[] }) {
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
