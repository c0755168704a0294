import { type ActionAccess, isWorkloadKind } from '../../access/ActionAccess';
import { standingsKeyOf } from '../../cluster/changes/standings';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { findListed } from '../../cluster/holdingsOf';
import { inCluster } from '../../cluster/kinds/named';
import { buildContext } from '../../diagnose/buildContext';
import type { PlanAccess } from '../../model/Access';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, type GroupKind, type Ref, toRef } from '../../model/Ref';
import type { Snapshot } from '../../model/Snapshot';
import { runToEnd } from '../../model/util/runToEnd';
import { code, listed } from '../../model/util/wording';
import type { Confirmed } from './Confirmed';
import { Effects } from './Effects';
import type {
  ComponentRecord,
  PatchStep,
  PlanNote,
  PlanStep,
  StepPurpose,
  UnknownEffect,
  VolumeFate,
} from './Plan';
import type { Plan } from './Plan';
import { Dependents, Trial } from './Plan';
import type { PlanRequest, ReadNeed, Verdict } from './PlanRequest';
import { keyOfNeed } from './keyOfNeed';

function addOnce(
  notes: PlanNote[],
  noteCode: string,
  message: string,
  about?: Ref,
): void {
  if (notes.some(note => note.message === message)) return;
  notes.push({
    code: noteCode,
    message,
    ...(about ? { ref: toRef(about) } : {}),
  });
}

/** An object, a ref or a graph, which stands for its cluster. */
type Near = Pick<Ref, 'cluster'>;
type Located<T> = T & Near;

/** The verb of any other step says what it is for. */
export type DraftPatch = PatchStep & { purpose: StepPurpose };
export type DraftStep = Exclude<PlanStep, PatchStep> | DraftPatch;

/** A plan while it is being worked out. */
export class Draft {
  readonly graph: ClusterGraph;
  readonly blockers: PlanNote[] = [];
  readonly warnings: PlanNote[] = [];
  readonly steps: DraftStep[] = [];
  readonly volumes: VolumeFate[] = [];
  readonly unknownEffects = new Map<string, UnknownEffect>();
  readonly effects = new Effects();
  /** What was asked for. It needs consent even where nothing is written to it. */
  readonly targets: ClusterObject[] = [];
  /** Set where the target is not the asker's to ask about. */
  refusal?: PlanNote;
  component?: ComponentRecord;
  changes?: Plan['changes'];
  dependents?: Dependents;
  finalizeEffects?: UnknownEffect[];
  trial?: Trial;
  claimManifest?: string;
  restores?: boolean;
  /** Words for what would run. Any change to them voids a confirmation. */
  readonly runs: string[] = [];
  /** The forbidden reads that it is blocked for. */
  readonly refused: PlanAccess[] = [];
  /** The namespaces in which it has gone on without some forbidden kinds. */
  readonly partialSurveys = new Map<
    string,
    { namespace: string; graph: ClusterGraph }
  >();

  private constructor(
    readonly context: RuleContext,
    readonly request: PlanRequest,
    /** Set where this is the recheck of a plan under way. */
    readonly confirmed: Confirmed | undefined,
    private readonly needs: Map<string, ReadNeed>,
    private readonly sees: ActionAccess['sees'],
  ) {
    this.graph = context.graph;
  }

  static start(
    snapshot: Snapshot,
    request: PlanRequest,
    now: Date,
    {
      confirmed,
      sees = 'everything',
    }: { confirmed?: Confirmed; sees?: ActionAccess['sees'] },
  ): Draft {
    const { conventions, gitOpsNamespaces, target, standings } = request;
    const observations = {
      revisions:
        target && standings && new Map([[standingsKeyOf(target), standings]]),
    };
    const context = runToEnd(
      buildContext(snapshot, {
        now,
        conventions,
        gitOpsNamespaces,
        observations,
      }),
    );
    return new Draft(context, request, confirmed, new Map(), sees);
  }

  /** An empty draft in which to try something out. What it wants read is read. */
  fork(sees = this.sees): Draft {
    return new Draft(
      this.context,
      this.request,
      this.confirmed,
      this.needs,
      sees,
    );
  }

  verdict(noConsent: PlanNote | undefined): Verdict {
    const refusal = this.refusal ?? noConsent;
    return {
      blockers: [...(refusal ? [refusal] : []), ...this.blockers],
      refusal,
      needs: [...this.needs.values()],
    };
  }

  blockReplaced(ref: Ref): void {
    this.block(
      'replaced',
      `${code(
        formatRef(ref),
      )} has been replaced by another object of the same name.`,
      ref,
    );
  }

  block(noteCode: string, message: string, about?: Ref): void {
    addOnce(this.blockers, noteCode, message, about);
  }

  /** A blocker that rests on something being absent. A file may only have left it out, and gets a warning. */
  blockUnlessFile(noteCode: string, message: string, about?: Ref): void {
    addOnce(
      this.graph.isFromFile ? this.warnings : this.blockers,
      noteCode,
      message,
      about,
    );
  }

  warn(noteCode: string, message: string, about?: Ref): void {
    addOnce(this.warnings, noteCode, message, about);
  }

  cannotForesee(name: string, message: string): void {
    this.unknownEffects.set(name, { name, message });
  }

  /** Blocks the plan where a cluster may only be read. That is also the reason for any gap in what was read there. */
  requireActionsIn(near: Near): boolean {
    const { cluster = '', whyNoActions } = this.graph.of(near);
    if (!whyNoActions) return true;
    this.block(
      'remote-members',
      `The plan reaches cluster ${code(
        cluster,
      )}, where it cannot act. ${whyNoActions}`,
    );
    return false;
  }

  /** Says whether the kind was read, and blocks the plan if it was not. It is read in the cluster of `near`. */
  requireRead(
    kind: Located<GroupKind>,
    namespace?: string,
    near: Near = kind,
  ): boolean {
    if (this.wishRead(kind, namespace, near)) return true;
    this.blockUnread(kind, namespace, near);
    return false;
  }

  /** The same for those of a kind that carry certain labels, wherever in the cluster they are. */
  requireSearch(
    wanted: GroupKind,
    labelSelector: string,
    cluster: ClusterGraph,
  ): void {
    const kind = { group: wanted.group, kind: wanted.kind };
    this.need({ kind, labelSelector }, cluster);
    if (
      !cluster.wasRead(kind) &&
      !cluster.coverageOf(kind)?.searchedBy?.includes(labelSelector)
    )
      this.blockUnread(kind, undefined, cluster);
  }

  /** The same for a read that the plan can do without. */
  wishRead(
    wanted: Located<GroupKind>,
    namespace?: string,
    near: Near = wanted,
  ): boolean {
    const kind = { group: wanted.group, kind: wanted.kind };
    this.need({ kind, namespace }, near);
    return this.graph.of(near).wasRead(kind, namespace);
  }

  /** Asks for a kind in a whole cluster, for something that is only shown. Says whether it was read. */
  glanceAt({ group, kind }: GroupKind, cluster: ClusterGraph): boolean {
    this.need({ kind: { group, kind }, isOnce: true }, cluster);
    return cluster.wasRead({ group, kind });
  }

  /** An object of any kind can hang from what is removed, so the namespace has to be read, as far as the action `sees`. */
  requireSurvey(namespace: string | undefined, near: Near = {}): boolean {
    if (!namespace) return true;
    const graph = this.graph.of(near);
    const forbidden = graph.forbiddenIn(namespace);
    const gaps = graph.gapsIn(namespace) ?? [];
    const lacksOnlyRights =
      gaps.length > 0 &&
      gaps.every(gap => forbidden.some(({ kind }) => kind === gap.kind));
    if (this.sees === 'everything' || !lacksOnlyRights)
      return this.requireWholeSurvey(namespace, near);

    this.need({ namespace }, near);
    this.partialSurveys.set(`${graph.cluster}/${namespace}`, {
      namespace,
      graph,
    });
    const vital = forbidden.filter(isWorkloadKind);
    for (const { group, kind = '' } of vital)
      this.blockUnread({ group, kind }, namespace, near);
    return vital.length === 0;
  }

  requireWholeSurvey(namespace: string, near: Near): boolean {
    this.need({ namespace }, near);
    const gaps = this.graph.of(near).gapsIn(namespace);
    if (gaps?.length === 0) return true;
    if (!this.requireActionsIn(near)) return false;
    const graph = this.graph.of(near);
    if (graph.forbiddenIn(namespace).length > 0)
      this.refused.push({
        verb: 'list',
        group: '*',
        resource: '*',
        namespace,
        cluster: graph.cluster,
      });
    const what = gaps
      ? `${listed(gaps.map(({ kind }) => kind))} could not be read. ${
          gaps[0].reason
        }`
      : 'it was not read.';
    this.block(
      'incomplete-read',
      `The plan needs all that namespace ${code(namespace)}${inCluster(
        near,
      )} holds, and ${what}`,
    );
    return false;
  }

  private blockUnread(
    kind: GroupKind,
    namespace: string | undefined,
    near: Near,
  ): void {
    if (!this.requireActionsIn(near)) return;
    const graph = this.graph.of(near);
    // A cluster-scoped kind is listed across the cluster, whatever namespace it was asked in.
    const refused = [
      ...graph.forbiddenIn(namespace),
      ...graph.forbiddenIn(undefined),
    ].find(one => one.group === kind.group && one.kind === kind.kind);
    if (refused) this.refused.push({ ...refused, cluster: graph.cluster });
    const reason = graph.coverageOf(kind)?.reason ?? 'They were not read.';
    this.block(
      'incomplete-read',
      `The plan needs the ${kind.kind} objects${
        namespace ? ` of namespace ${code(namespace)}` : ''
      }${inCluster(near)}. ${reason}`,
    );
  }

  private need(need: ReadNeed, near: Near): void {
    const { cluster } = this.graph.of(near);
    const key = keyOfNeed({ ...need, cluster });
    if (need.isOnce && this.needs.has(key)) return;
    this.needs.set(key, cluster ? { ...need, cluster } : need);
  }

  /** Those of these that still exist, with the same UID. */
  findLive(refs: readonly Ref[]): ClusterObject[] {
    return refs.flatMap(
      ref =>
        (this.requireRead(ref, ref.namespace) && this.graph.find(ref)) || [],
    );
  }

  /** Looks up what an inventory lists. Nothing means that it does not exist, or else the plan is blocked. */
  lookUp(ref: Ref): ClusterObject | undefined {
    const isSurveyed =
      ref.namespace !== undefined && this.requireSurvey(ref.namespace, ref);
    const found = this.graph.find(ref);
    if (!isSurveyed || !found) this.requireRead(ref, ref.namespace);
    return findListed(this.graph, ref);
  }
}
