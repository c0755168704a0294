import {
  describeComponent,
  evaluate,
  type Finding,
  type Ref,
  refKey,
  selectMembers,
  type Snapshot,
} from 'reconciliation-health-engine';
import {
  audienceOf,
  objectsOf,
  type OperationFinding,
} from '../../../access/operationFindings';
import type { StoredOperation } from '../../store/StoredOperation';

const MAX_FINDINGS = 20;

/** The findings that explain what holds these objects up, each with who may see it. Store them whole. */
export function findingsAbout(
  { mandate }: StoredOperation,
  snapshot: Snapshot,
  refs: readonly Ref[],
): Finding[] {
  const { plan, request } = mandate;
  const { conventions, gitOpsNamespaces, entity } = request;
  const evaluation = evaluate(snapshot, {
    now: new Date(),
    conventions,
    gitOpsNamespaces,
  });
  const concerned = new Set(refs.map(refKey));
  const findings = evaluation.findings
    .filter(({ chain, affects }) =>
      [...chain, ...affects].some(ref => concerned.has(refKey(ref))),
    )
    .slice(0, MAX_FINDINGS);
  if (findings.length === 0) return [];

  // Told from our side, a cause of our own leaves out the others that it holds up.
  const { graph } = evaluation.context;
  const selection = entity?.selection ?? {};
  const ours = new Set([
    ...selectMembers(graph, selection),
    ...objectsOf(plan).flatMap(ref => graph.find(ref) ?? []),
  ]);
  const report = describeComponent(evaluation, selection, undefined, ours);

  return findings.map((whole): OperationFinding => {
    const told = report.findings.find(({ id }) => id === whole.id) ?? whole;
    const others = whole.affects.filter(ref => {
      const object = graph.find(ref);
      return !object || !ours.has(object);
    });
    const hasUnlistedOthers =
      whole.affectedCount > told.affectedCount + others.length;
    const ownersOf = (named: Ref[]) => audienceOf(named, { graph, plan });
    return {
      ...told,
      audience: {
        finding: ownersOf([...told.chain, ...told.affects]),
        // The evidence of a shared cause can come from any object that it holds up.
        evidence: hasUnlistedOthers ? [[]] : ownersOf(whole.affects),
      },
    };
  });
}
