import type {
  Finding,
  Ref,
} from 'backstage-plugin-reconciliation-health-common';
import { EvidenceList } from '../common/EvidenceList';
import { Notice } from '../common/Notice';
import { Part } from '../common/Part';
import { refId } from '../common/refId';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { CauseChain } from './CauseChain';

function nameOf({ kind, name, cluster }: Ref): string {
  return `${kind} \`${name}\`${cluster ? ` in cluster ${cluster}` : ''}`;
}

export function FindingDetails({
  finding,
}: {
  finding: Finding & { cluster: string };
}) {
  const text = useTextStyles();
  const { chain, evidence, advice } = finding;
  const inChain = new Set(chain.map(ref => refId(ref)));
  const others = finding.affects.filter(ref => !inChain.has(refId(ref)));
  const unlisted = finding.affectedCount - finding.affects.length;
  return (
    <div className={text.stack}>
      <Part title={chain.length > 1 ? 'From symptom to cause' : 'Where'}>
        <CauseChain chain={chain} cluster={finding.cluster} />
      </Part>
      {(others.length > 0 || unlisted > 0) && (
        <Part title="Also affects">
          <p className={text.body}>
            <Sentence text={others.map(nameOf).join(', ')} />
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
