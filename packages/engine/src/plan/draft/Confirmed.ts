import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, type Ref, refKey } from '../../model/Ref';
import { type DeclaredStep, declareSteps } from './declareSteps';
import type { Plan, StepPurpose } from './Plan';
import { isGitWait, type OutOfGit } from './waitSteps';

/** Tells an object from its replacement. */
export function identityOf(ref: Ref | undefined): string {
  return ref ? `${refKey(ref)}#${ref.uid ?? ''}` : '';
}

/** A plan that was confirmed, and how far it has come. */
export class Confirmed {
  readonly steps: DeclaredStep[];
  /** The step that is about to run or that waits, and all after it. */
  readonly pending: DeclaredStep[];
  private readonly removed: Set<string>;

  constructor(readonly plan: Plan, readonly nextStep: number) {
    this.steps = declareSteps(plan);
    this.pending = this.steps.slice(nextStep);
    this.removed = new Set(plan.removes.map(identityOf));
  }

  /** Version 1 knew nothing of Argo CD's order and approvals. Its plans run as confirmed. */
  get isOfVersionOne(): boolean {
    return this.plan.mayRemove === undefined;
  }

  get hasActedIrreversibly(): boolean {
    return this.steps
      .slice(0, this.nextStep)
      .some(({ irreversible }) => irreversible);
  }

  /** Whether the component is only switched off so far, and a check is about the end of that. */
  get isInTrial(): boolean {
    const [step] = this.pending;
    return step?.verb === 'wait' && step.until.type === 'trial';
  }

  removes(object: Ref): boolean {
    return this.removed.has(identityOf(object));
  }

  isPending(purpose: StepPurpose, object: Ref): boolean {
    return this.pending.some(
      step =>
        step.purpose === purpose && identityOf(step.ref) === identityOf(object),
    );
  }

  /** The waits for a change in Git, done or not. */
  get gitWaits(): OutOfGit[] {
    return this.steps.filter(isGitWait).map(({ until }) => until);
  }

  /** Whether the removal has begun, by our hand or by a parent's, so that what is left may have lost its root. */
  isUnderWay(graph: ClusterGraph): boolean {
    const isController = (ref: Ref) =>
      isCustomKind(ref) ||
      [Application, Kustomization, HelmRelease].some(
        kind => kindKey(kind) === kindKey(ref),
      );
    // One that was being deleted already has no step of its own.
    const wasLive = (ref: Ref) =>
      this.steps.some(
        step =>
          step.verb !== 'wait' && identityOf(step.ref) === identityOf(ref),
      );
    const tops = [
      ...(this.plan.component?.roots ?? []).filter(isController),
      ...this.gitWaits.flatMap(({ refs }) => refs),
    ];
    return (
      this.hasActedIrreversibly ||
      tops.some(ref =>
        wasLive(ref) ? hasBegunToGo(graph, ref) : !graph.find(ref),
      )
    );
  }

  /** Pods and runs, new ones too, whose owner was to go and has gone. */
  strandedIn(graph: ClusterGraph): ClusterObject[] {
    const gone = new Set(
      this.plan.removes
        .filter(ref => ref.uid && !graph.find(ref))
        .map(({ uid }) => uid),
    );
    return graph.clusters
      .flatMap(({ objects }) => objects)
      .filter(
        object =>
          isWorkload(object) && object.owners.some(({ uid }) => gone.has(uid)),
      );
  }
}

export function hasBegunToGo(graph: ClusterGraph, ref: Ref): boolean {
  const object = graph.find(ref);
  return !object || object.deletionTimestamp !== undefined;
}
