import { isDeepStrictEqual } from 'node:util';
import type { OperationMember } from 'backstage-plugin-reconciliation-health-common';
import {
  type ClusterObject,
  type Ref,
  refKey,
} from 'reconciliation-health-engine';
import { membersIn } from '../../reading/describeMembers';
import type { OperationRun } from './OperationRun';

function stateOf(ref: Ref, live?: ClusterObject): OperationMember['state'] {
  if (!live) return 'gone';
  if (live.uid !== ref.uid) return 'came-back';
  return live.deletionTimestamp ? 'terminating' : 'waiting';
}

/** Saves what a read of the names `asked` has shown of the members. */
export async function noteMembers(
  run: OperationRun,
  asked: readonly Ref[],
  found: readonly ClusterObject[],
): Promise<void> {
  const { mandate, progress } = run.operation;
  if (!mandate.plan.component) return;
  const keys = new Set(asked.map(refKey));
  const live = new Map(found.map(object => [object.key, object]));
  const members = (progress.members ?? membersIn(mandate.plan)).map(member => {
    const key = refKey(member.ref);
    return keys.has(key)
      ? { ref: member.ref, state: stateOf(member.ref, live.get(key)) }
      : member;
  });
  if (isDeepStrictEqual(members, progress.members)) return;
  progress.members = members;
  await run.save();
}
