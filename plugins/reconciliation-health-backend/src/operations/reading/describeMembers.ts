import type { OperationMember } from 'backstage-plugin-reconciliation-health-common';
import {
  type Finding,
  needsAttention,
  type Plan,
  refKey,
} from 'reconciliation-health-engine';
import { WITHHELD } from '../../access/operationFindings';
import type { StoredOperation } from '../store/StoredOperation';

const MAX_MEMBERS = 200;
const mostPressingFirst = [
  'came-back',
  'blocked',
  'terminating',
  'waiting',
  'gone',
];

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

export function describeMembers(
  { mandate: { plan }, progress }: StoredOperation,
  findings: Finding[],
): OperationMember[] | undefined {
  if (!plan.component) return undefined;
  const step = plan.steps.find(
    (_, index) => progress.steps[index].state === 'running',
  );
  const inGit = new Set(
    step?.verb === 'wait' && step.until.type === 'out-of-git'
      ? step.until.refs.map(refKey)
      : [],
  );
  const explain = ({ ref, state }: OperationMember): OperationMember => {
    const key = refKey(ref);
    if (state === 'waiting' && inGit.has(key))
      return { ref, state, waitsFor: step?.why };
    const cause =
      state === 'terminating' &&
      findings
        .filter(needsAttention)
        .find(({ code, chain, affects }) =>
          (code === WITHHELD ? affects : chain).some(
            link => refKey(link) === key,
          ),
        );
    return cause
      ? { ref, state: 'blocked', waitsFor: cause.summary }
      : { ref, state };
  };
  const members = (progress.members ?? membersIn(plan)).map(explain);
  const rank = ({ state }: OperationMember) => mostPressingFirst.indexOf(state);
  return members.length > MAX_MEMBERS
    ? members.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_MEMBERS)
    : members;
}
