import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { titled } from '../../cluster/kinds/named';
import { acrossClusters } from '../../diagnose/hubs/acrossClusters';
import type { Entries } from '../../diagnose/rule/FindingEntry';
import { type CauseGroup, identityOf } from '../../diagnose/rule/foldProblems';
import type { Problem } from '../../diagnose/rule/Problem';
import {
  type IsMember,
  type Telling,
  tellingOf,
} from '../../diagnose/tellingOf';
import { toFinding } from '../../diagnose/toFinding';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence, Finding } from '../../model/Finding';
import { refKey } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import type { Strangers } from './Strangers';
import type { Veil } from './Veil';

/**
 * The code of a finding whose cause the reader may not see.
 * @public
 */
export const CAUSE_WITHHELD = 'component.cause-withheld';

export const withheldEntries: Entries = {
  [CAUSE_WITHHELD]: {
    title: 'The cause lies with another component',
    meaning:
      'Your component is held up by an object of a component whose health you may not read. Those who may read both see the finding itself. A notification says the same to an owner who does not own both.',
    causes: [
      'A dependency, a source, a webhook or an API that another team runs is failing.',
      'Another component’s pod holds something of yours.',
    ],
    fix: 'Send the incident’s link to your platform team.',
  },
};

/**
 * A finding that says no more than which of its own objects are held up.
 * @public
 */
export function withCauseWithheld({
  severity,
  affects,
  affectedCount,
  chain,
  since,
}: Finding): Finding {
  const own = new Set(affects.map(refKey));
  const ownChain = chain.filter(ref => own.has(refKey(ref)));
  const [first = affects[0]] = ownChain;
  return {
    id: `${CAUSE_WITHHELD}:${first ? refKey(first) : ''}`,
    code: 'component.cause-withheld',
    severity,
    chain: ownChain.length > 0 ? ownChain : affects.slice(0, 1),
    summary: `${
      first ? titled(first) : 'It'
    } is held up by an object of another component.`,
    evidence: [],
    advice:
      'Only those who may read that component see the cause. Send the incident’s link to your platform team.',
    actions: [],
    affects,
    affectedCount,
    ...(since && { since }),
  };
}

function textOf({ label, text }: Evidence): string {
  return `${label}\n${text}`;
}

/** A problem tells of its subject and its chain, and may quote what it waits on. */
function strangersIn(problem: Problem, strangers: Strangers): ClusterObject[] {
  const {
    subject,
    chain = [],
    waitsOn = [],
    involves = [],
    showsOn = [],
  } = problem;
  const text = [
    identityOf(problem),
    problem.summary,
    problem.advice,
    problem.impact,
    ...(problem.evidence ?? []).map(textOf),
  ].join('\n');
  return [
    ...[subject, ...chain].filter(one => strangers.has(one)),
    ...strangers.namedAmong([...waitsOn, ...involves, ...showsOn], text),
  ];
}

export interface Viewpoint {
  graph: ClusterGraph;
  strangers: Strangers;
  isMember: IsMember;
}

/** A finding, as told without what other components claim. Nothing where it tells of none. */
export function veilFinding(
  finding: Finding,
  group: CauseGroup,
  { root, path, otherCauses, problems }: Telling,
  { graph, strangers, isMember }: Viewpoint,
): Veil<Finding> | undefined {
  // A mere wait lends the finding nothing but its place in the chain.
  const lending = problems.filter(
    ({ impact, actions }) => impact || actions?.length,
  );
  const inChain = ({ chain }: Finding) =>
    chain
      .flatMap(ref => graph.find(ref) ?? [])
      .filter(one => strangers.has(one));
  const met = new Set([
    ...inChain(finding),
    ...unique([...path, ...otherCauses, ...lending]).flatMap(one =>
      strangersIn(one, strangers),
    ),
  ]);
  strangers.mask(finding, met);
  // A manager quotes errors of its objects by their bare names.
  const managed = path.flatMap(({ subject }) =>
    graph.targetsOf(subject, 'manages'),
  );
  if (managed.length > 0)
    for (const one of strangers.namedAmong(
      managed,
      [finding.summary, ...finding.evidence.map(textOf)].join('\n'),
    ))
      met.add(one);
  return strangers.veil(met, () => {
    const isTold = (problem: Problem) =>
      strangersIn(problem, strangers).length === 0;
    if (!isTold(root)) return withCauseWithheld(finding);
    const alone = toFinding(
      group,
      isMember,
      tellingOf(group, isMember, isTold),
    );
    const placed = acrossClusters(alone, graph);
    const told = inChain(placed).length > 0 ? alone : placed;
    const evidence = told.evidence.filter(
      entry => strangers.namedAmong([...met], textOf(entry)).length === 0,
    );
    return {
      ...strangers.mask({ ...told, evidence }, new Set(met)),
      severity: finding.severity,
    };
  });
}
