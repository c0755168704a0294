import { gitOpsKinds } from '../../cluster/graph/destinations';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { EvaluationView } from '../../diagnose/EvaluationView';
import { ruleTable } from '../../diagnose/builtInRules';
import {
  type CauseGroup,
  problemsOf,
  sufferersOf,
} from '../../diagnose/rule/foldProblems';
import { type Telling, tellingOf } from '../../diagnose/tellingOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { ComponentReport } from '../../model/ComponentReport';
import type { Finding } from '../../model/Finding';
import { kindKey } from '../../model/Ref';
import type { Suffering } from '../../model/Suffering';
import { unique } from '../../model/util/collections';
import { sentences } from '../../model/util/wording';
import { concernedWith } from '../describeComponent';
import { Strangers } from '../privacy/Strangers';
import type { Side, Veil } from '../privacy/Veil';
import { veilFinding, type Viewpoint } from '../privacy/veilFinding';
import { sufferingIn } from './sufferingIn';

/**
 * What an incident needs to know of a finding, on one component's side.
 * @public
 */
export interface Account {
  /** What is wrong, in words that name none of those who suffer. */
  title: string;
  suffering: Suffering[];
  /** Those of the objects that suffer. A GitOps object's counts only where nothing else does. */
  namespaces: string[];
  veil?: Veil<Finding>;
}

/** @public */
export type Summaries = Pick<
  ComponentReport,
  'jobs' | 'releases' | 'autoscalers' | 'deletion'
>;

const entryTitles = new Map(
  ruleTable.flatMap(({ entries }) =>
    Object.entries(entries).map(([name, { title }]) => [name, `${title}.`]),
  ),
);

function titleOf({ root, told }: Telling, group: CauseGroup): string {
  const isShared = group.trails.some(
    trail => trail.root.summary !== root.summary,
  );
  return (
    root.title ??
    ((isShared && entryTitles.get(root.code)) ||
      sentences(...told.map(({ summary }) => summary)))
  );
}

function accountOf(
  finding: Finding,
  group: CauseGroup,
  viewpoint: Viewpoint,
): Account {
  const { graph, isMember } = viewpoint;
  const telling = tellingOf(group, isMember);
  const suffering = sufferingIn(graph, group, isMember);
  const own = suffering.filter(one => one.isMember).map(({ ref }) => ref);
  const running = own.filter(
    ref => !gitOpsKinds.some(kind => kindKey(kind) === kindKey(ref)),
  );
  const namespaces = (running.length > 0 ? running : own).flatMap(
    ref => (ref.kind === Namespace.kind ? ref.name : ref.namespace) ?? [],
  );
  return {
    title: titleOf(telling, group),
    suffering,
    namespaces: unique(namespaces).sort(),
    veil: veilFinding(finding, group, telling, viewpoint),
  };
}

/**
 * The account of a finding that belongs to no component. Nothing for one that this evaluation has not made.
 * @public
 */
export function unclaimedAccountOf(
  evaluation: EvaluationView,
  finding: Finding,
  claimantsOf: Side['claimantsOf'],
): Account | undefined {
  const { graph } = evaluation.context;
  const group = evaluation.causeById(finding.id);
  if (!group) return undefined;
  const members = new Set(problemsOf(group).flatMap(sufferersOf));
  const strangers = new Strangers(graph, { members, claimantsOf });
  return accountOf(finding, group, { graph, strangers, isMember: () => true });
}

/**
 * The accounts of a report's findings by their ids, and the veil of its summaries.
 * @public
 */
export function accountsOf(
  evaluation: EvaluationView,
  report: ComponentReport,
  side: Side,
): { byFinding: Map<string, Account>; veil?: Veil<Summaries> } {
  const { graph } = evaluation.context;
  const { findings, jobs, releases, autoscalers, deletion } = report;
  const strangers = new Strangers(graph, side);
  const concerned = new Set(
    findings.length > 0 ? concernedWith(evaluation, [...side.members]) : [],
  );
  const isMember = (object: ClusterObject) => concerned.has(object);
  const byFinding = new Map<string, Account>();
  for (const finding of findings) {
    const group = evaluation.causeById(finding.id);
    if (group)
      byFinding.set(
        finding.id,
        accountOf(finding, group, { graph, strangers, isMember }),
      );
  }
  if ([jobs, releases, autoscalers, deletion.remaining].flat().length === 0)
    return { byFinding };
  const met = new Set<ClusterObject>();
  const masked = strangers.mask({ jobs, releases, autoscalers, deletion }, met);
  return { byFinding, veil: strangers.veil(met, () => masked) };
}
