import {
  evaluate,
  type Finding,
  type Ref,
  refKey,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { StoredOperation } from '../store/StoredOperation';

const MAX_FINDINGS = 20;

/** The findings that explain what holds these objects up. */
export function findingsAbout(
  { mandate }: StoredOperation,
  snapshot: Snapshot,
  refs: readonly Ref[],
): Finding[] {
  const concerned = new Set(refs.map(refKey));
  const { conventions, gitOpsNamespaces } = mandate.request;
  return evaluate(snapshot, { now: new Date(), conventions, gitOpsNamespaces })
    .findings.filter(({ chain, affects }) =>
      [...chain, ...affects].some(ref => concerned.has(refKey(ref))),
    )
    .slice(0, MAX_FINDINGS);
}
