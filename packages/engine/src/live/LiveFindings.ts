import { toRuleError } from '../diagnose/EvaluationView';
import { concludeFrom, Conclusion } from '../diagnose/concludeFrom';
import { Problem } from '../diagnose/rule/Problem';
import {
  CauseGroup,
  foldProblems,
  heldUpBy,
  identityOf,
} from '../diagnose/rule/foldProblems';
import { ClusterObject } from '../model/ClusterObject';
import { Buckets } from '../model/tracking/Buckets';
import { Knots } from '../model/tracking/Knots';
import { Stage } from '../model/tracking/Stage';
import { TrackedMap } from '../model/tracking/TrackedMap';
import { LiveGraph } from './LiveGraph';

/** A problem, with its place among all of them: by the object that it was raised on, and then by rule. */
export interface Raised {
  problem: Problem;
  on: ClusterObject;
  rank: number;
}

const FOLDING = 'folding';

/** Problems that bear on each other, and on no others. */
interface Tangle {
  members: Set<Raised>;
  conclusions: Conclusion[];
}

/** Two problems can fold only if they share one of these. */
function knotsOf({ problem }: Raised): string[] {
  return [
    identityOf(problem),
    ...[...heldUpBy(problem), ...(problem.waitsOn ?? [])].map(({ key }) => key),
  ];
}

/** Folds problems into findings, and after a change folds only those that are tied to it. */
export class LiveFindings {
  readonly byId = new TrackedMap<string, Conclusion>(Object.is);
  private readonly byObject = new Buckets<{ key: string; group: CauseGroup }>();
  private readonly bySource = new Map<string, readonly Raised[]>();
  private readonly knots = new Knots<Raised>();
  private readonly tangles = new Map<Raised, Tangle>();
  private readonly loose = new Set<Raised>();
  private readonly stage: Stage<Tangle>;
  private changedIds = new Set<string>();

  constructor(private readonly live: LiveGraph) {
    this.stage = live.stages.add();
  }

  causesOf({ key }: ClusterObject): CauseGroup[] {
    return this.byObject.get(key).map(({ group }) => group);
  }

  /** Takes the place of all that this source has raised before. */
  put(source: string, raised: readonly Raised[]): void {
    for (const old of this.bySource.get(source) ?? []) {
      this.undo(this.tangles.get(old));
      this.loose.delete(old);
      this.knots.put(old);
    }
    if (raised.length > 0) this.bySource.set(source, raised);
    else this.bySource.delete(source);
    for (const one of raised) {
      this.knots.put(one, knotsOf(one));
      this.loose.add(one);
    }
  }

  /** Gives the ids of the findings that may have come, changed or gone. */
  *fold(): Generator<void, Set<string>> {
    for (const tangle of this.stage.take()) this.undo(tangle);
    for (const seed of this.loose) {
      const members = this.knots.around(this.knots.namesOf(seed));
      for (const one of members) this.undo(this.tangles.get(one));
      const tangle: Tangle = { members, conclusions: [] };
      for (const one of members) {
        this.loose.delete(one);
        this.tangles.set(one, tangle);
      }
      tangle.conclusions = this.stage.run(tangle, () => this.conclude(members));
      for (const conclusion of tangle.conclusions) this.show(conclusion);
      yield;
    }
    const { changedIds } = this;
    this.changedIds = new Set();
    return changedIds;
  }

  private conclude(members: ReadonlySet<Raised>): Conclusion[] {
    const { context, failures } = this.live;
    const { graph } = context;
    const problems = [...members]
      .sort((a, b) => graph.compare(a.on, b.on) || a.rank - b.rank)
      .map(({ problem }) => problem);
    try {
      return foldProblems(problems, graph).flatMap(
        group => concludeFrom(group, context) ?? [],
      );
    } catch (error) {
      for (const { subject } of problems)
        failures.put(FOLDING, subject.key, [
          toRuleError(FOLDING, subject, error),
        ]);
      return [];
    }
  }

  private show(conclusion: Conclusion): void {
    const { group, sufferers } = conclusion;
    this.byId.put(group.id, conclusion);
    this.changedIds.add(group.id);
    for (const { key } of sufferers)
      this.byObject.put(key, { key: group.id, group });
  }

  private undo(tangle: Tangle | undefined): void {
    if (!tangle) return;
    this.stage.forget(tangle);
    for (const one of tangle.members) {
      this.tangles.delete(one);
      this.loose.add(one);
      this.live.failures.put(FOLDING, one.problem.subject.key);
    }
    for (const { group, sufferers } of tangle.conclusions) {
      this.byId.put(group.id, undefined);
      this.changedIds.add(group.id);
      for (const { key } of sufferers) this.byObject.remove(key, group.id);
    }
  }
}
