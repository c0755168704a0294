import type { ClusterObject } from '../model/ClusterObject';
import {
  type Evidence,
  type Finding,
  severitiesWorstFirst,
} from '../model/Finding';
import { refKey, toRef } from '../model/Ref';
import { compareText, unique, uniqueBy } from '../model/util/collections';
import { oncePer } from '../model/util/oncePer';
import { earliest, latest } from '../model/util/time';
import { sentences } from '../model/util/wording';
import { type CauseGroup, heldUpBy, sufferersOf } from './rule/foldProblems';
import type { Problem } from './rule/Problem';
import { concerns, type IsMember, tellingOf } from './tellingOf';

const MAX_AFFECTED = 50;
const MAX_EVIDENCE = 20;
const MAX_ACTIONS = 20;
const MAX_PODS_OFFERED = 3;

/** A problem's own chain is only its guess at the cause, and gives way to the next problem. */
function chainOf(problems: Problem[]): ClusterObject[] {
  return unique([
    ...problems.flatMap(({ subject, chain = [], keepsChain }) =>
      keepsChain ? [subject, ...chain] : [subject],
    ),
    ...(problems.at(-1)?.chain ?? []),
  ]);
}

function asEvidence(
  label: string,
  { summary, evidence = [] }: Problem,
): Evidence[] {
  return [{ label, text: summary.replaceAll('`', '') }, ...evidence];
}

function offersAmong(actions: Finding['actions']): Finding['actions'] {
  const offers = uniqueBy(
    actions,
    ({ action, target }) => `${action} ${refKey(target)}`,
  );
  const surplus = new Set(
    offers
      .filter(({ action }) => action === 'delete-pod')
      .slice(MAX_PODS_OFFERED),
  );
  return offers
    .filter(offer => !surplus.has(offer))
    .slice(0, MAX_ACTIONS)
    .map(({ action, target }) => ({ action, target: toRef(target) }));
}

const rootsOf = oncePer(
  ({ trails, explanations }: CauseGroup) =>
    new Set(
      [...trails, ...explanations.map(({ trail }) => trail)].map(
        ({ root }) => root,
      ),
    ),
);

/** When its cause began, and no earlier than the cause's object, or all that suffers, existed. */
function sinceOf(
  group: CauseGroup,
  problems: Problem[],
  affects: ClusterObject[],
): string | undefined {
  const roots = rootsOf(group);
  const causes = problems.filter(problem => roots.has(problem));
  const firstOf = (some: Problem[]) => earliest(some.map(({ since }) => since));
  const bornOf = (objects: ClusterObject[]) =>
    earliest(objects.map(({ creationTimestamp }) => creationTimestamp));
  const began = firstOf(causes) ?? firstOf(problems);
  return (
    began && latest([began, bornOf(causes.flatMap(heldUpBy)), bornOf(affects)])
  );
}

/**
 * Words a group as a finding. With `isMember` it is told from one component's side: the chain starts at that
 * component's own symptom, and other components that share the cause are left out.
 */
export function toFinding(
  group: CauseGroup,
  isMember: IsMember = () => true,
  telling = tellingOf(group, isMember),
): Finding {
  const { root, told, deepCause, otherCauses, symptoms, path, problems } =
    telling;
  const affects = unique(problems.flatMap(sufferersOf))
    .filter(isMember)
    .sort((a, b) => compareText(a.key, b.key));
  const evidence = [
    ...(deepCause?.evidence ?? []),
    ...(root.evidence ?? []),
    ...otherCauses.flatMap(problem => asEvidence('Also behind it', problem)),
    ...[...symptoms]
      .reverse()
      .flatMap(problem => asEvidence('As a result', problem)),
  ];
  const actions = problems.flatMap(problem =>
    concerns(problem, isMember) ? problem.actions ?? [] : [],
  );
  const since = sinceOf(group, problems, affects);
  const severity =
    severitiesWorstFirst.find(one =>
      problems.some(problem => problem.severity === one),
    ) ?? root.severity;
  const impact = problems.find(
    problem => problem.impact && problem.severity === severity,
  )?.impact;

  return {
    id: group.id,
    code: root.code,
    severity,
    chain: chainOf(path).map(toRef),
    summary: sentences(...told.map(({ summary }) => summary), impact),
    evidence: uniqueBy(
      evidence,
      ({ label, text }) => `${label}\n${text}`,
    ).slice(0, MAX_EVIDENCE),
    advice: sentences(...told.map(({ advice }) => advice)),
    actions: offersAmong(actions),
    affects: affects.slice(0, MAX_AFFECTED).map(toRef),
    affectedCount: affects.length,
    ...(since ? { since } : {}),
    ...(root.recovering && { recovering: true }),
  };
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    severitiesWorstFirst.indexOf(a.severity) -
      severitiesWorstFirst.indexOf(b.severity) || compareText(a.id, b.id)
  );
}
