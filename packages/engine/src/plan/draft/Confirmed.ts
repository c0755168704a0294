import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { type Ref, refKey } from '../../model/Ref';
import { type DeclaredStep, declareSteps } from './declareSteps';
import type { Plan, StepPurpose } from './Plan';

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

  get hasActedIrreversibly(): boolean {
    return this.steps
      .slice(0, this.nextStep)
      .some(({ irreversible }) => irreversible);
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

  /** Whether some of the component has begun to go, by our hand or by another's, so that the rest may have lost its root. */
  isUnderWay(graph: ClusterGraph): boolean {
    const tops = [
      ...(this.plan.component?.roots ?? []),
      ...this.steps.flatMap(step =>
        step.verb === 'wait' && step.until.type === 'out-of-git'
          ? step.until.refs
          : [],
      ),
    ];
    return (
      this.hasActedIrreversibly || tops.some(ref => hasBegunToGo(graph, ref))
    );
  }
}

export function hasBegunToGo(graph: ClusterGraph, ref: Ref): boolean {
  const object = graph.find(ref);
  return !object || object.deletionTimestamp !== undefined;
}
