import { isDeepStrictEqual } from 'node:util';
import type { OperationMember } from 'backstage-plugin-reconciliation-health-common';
import {
  type ClusterObject,
  type Plan,
  type Ref,
  refKey,
} from 'reconciliation-health-engine';
import type { OperationRun } from './OperationRun';

/** What a plan removes for good, without the pods and runs that come and go with it. */
export function membersIn({
  component,
  steps,
  removes,
}: Plan): OperationMember[] {
  const lasting = new Set(
    steps
      .flatMap(step =>
        step.verb === 'wait' && step.until.type === 'stays-gone'
          ? step.until.refs
          : [],
      )
      .map(refKey),
  );
  return component
    ? removes
        .filter(ref => lasting.has(refKey(ref)))
        .map(ref => ({ ref, state: 'waiting' }))
    : [];
}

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
