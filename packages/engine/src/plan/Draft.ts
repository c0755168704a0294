import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import type { RuleContext } from '../cluster/graph/RuleContext';
import type { ClusterObject } from '../model/ClusterObject';
import { type GroupKind, kindKey, type Ref, toRef } from '../model/Ref';
import { code, listed } from '../model/util/wording';
import type {
  ComponentRecord,
  PlanNote,
  PlanStep,
  UnknownEffect,
  VolumeFate,
} from './Plan';
import type { PlanRequest, ReadNeed } from './PlanRequest';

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

/** A plan while it is being worked out. */
export class Draft {
  readonly graph: ClusterGraph;
  readonly blockers: PlanNote[] = [];
  readonly warnings: PlanNote[] = [];
  readonly steps: PlanStep[] = [];
  readonly volumes: VolumeFate[] = [];
  readonly unknownEffects = new Map<string, UnknownEffect>();
  readonly needs = new Map<string, ReadNeed>();
  /** What will be gone. */
  readonly removal = new Set<ClusterObject>();
  /** A tool's own records of a removed object, such as Helm's Secrets. That object's consent covers them. */
  readonly bookkeeping = new Set<ClusterObject>();
  /** What a GitOps tool will leave alone, because the plan sets its opt-out first. */
  readonly optedOut = new Set<ClusterObject>();
  component?: ComponentRecord;
  /** Claims that stay, but that a hook or an operator may reach. */
  readonly exposedClaims = new Set<ClusterObject>();
  /** Words for what would run. Any change to them voids a confirmation. */
  readonly runs: string[] = [];

  constructor(readonly context: RuleContext, readonly request: PlanRequest) {
    this.graph = context.graph;
  }

  block(noteCode: string, message: string, about?: Ref): void {
    addOnce(this.blockers, noteCode, message, about);
  }

  warn(noteCode: string, message: string, about?: Ref): void {
    addOnce(this.warnings, noteCode, message, about);
  }

  cannotForesee(name: string, message: string): void {
    this.unknownEffects.set(name, { name, message });
  }

  /** Says whether the kind was read, and blocks the plan if it was not. */
  requireRead({ group, kind }: GroupKind, namespace?: string): boolean {
    if (this.wishRead({ group, kind }, namespace)) return true;
    const reason =
      this.graph.coverageOf({ group, kind })?.reason ?? 'They were not read.';
    this.block(
      'incomplete-read',
      `The plan needs the ${kind} objects${
        namespace ? ` of namespace ${code(namespace)}` : ''
      }. ${reason}`,
    );
    return false;
  }

  /** The same for a read that the plan can do without. */
  wishRead({ group, kind }: GroupKind, namespace?: string): boolean {
    this.needs.set(`${kindKey({ group, kind })}/${namespace ?? ''}`, {
      kind: { group, kind },
      namespace,
    });
    return this.graph.wasRead({ group, kind }, namespace);
  }

  /** An object of any kind can hang from what is removed, so the whole namespace has to be read. */
  requireSurvey(namespace: string | undefined): boolean {
    if (!namespace) return true;
    this.needs.set(namespace, { namespace });
    const gaps = this.graph.gapsIn(namespace);
    if (gaps?.length === 0) return true;
    const what = gaps
      ? `${listed(gaps.map(({ kind }) => kind))} could not be read. ${
          gaps[0].reason
        }`
      : 'it was not read.';
    this.block(
      'incomplete-read',
      `The plan needs all that namespace ${code(namespace)} holds, and ${what}`,
    );
    return false;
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
      ref.namespace !== undefined && this.requireSurvey(ref.namespace);
    const found = this.graph.find(ref);
    if (!isSurveyed || !found) this.requireRead(ref, ref.namespace);
    // A manifest may give a cluster-scoped object a namespace.
    return found ?? this.graph.find({ ...ref, namespace: undefined });
  }
}
