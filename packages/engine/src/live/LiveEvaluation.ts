import { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { RuleContext } from '../cluster/graph/RuleContext';
import { contextOf } from '../cluster/graph/contextOf';
import {
  EvaluationView,
  RuleError,
  toRuleError,
} from '../diagnose/EvaluationView';
import { ruleTable } from '../diagnose/builtInRules';
import { Check, checkerOf, withinItsCluster } from '../diagnose/checkerOf';
import { selectableAmong } from '../diagnose/evaluate';
import { gapsInSnapshot } from '../diagnose/gapsInSnapshot';
import { Problem } from '../diagnose/rule/Problem';
import { BuiltInRule, Rule } from '../diagnose/rule/Rule';
import { Standings } from '../model/Change';
import { ClusterObject } from '../model/ClusterObject';
import { Finding } from '../model/Finding';
import { Observations } from '../model/Observations';
import { GroupKind, refKey } from '../model/Ref';
import { NotChecked } from '../model/Snapshot';
import { Stage } from '../model/tracking/Stage';
import { Stages } from '../model/tracking/Stages';
import { TrackedMap } from '../model/tracking/TrackedMap';
import { inSteps } from '../model/util/inSteps';
import { Failures } from './Failures';
import { LiveFindings } from './LiveFindings';
import { LiveGraph } from './LiveGraph';
import { Memories, Remembered } from './Memories';
import { fromPortable, ModuleCheck } from './ModuleChecks';
import { LiveBasis, ObjectChanges } from './ObjectChanges';

const CHECKS_PER_STEP = 10;
/** Leaves room for all that one rule says of one object. */
const RANKS_PER_RULE = 2 ** 20;

const ranks = new Map<Rule, number>(
  ruleTable.map((rule, index) => [rule, index * RANKS_PER_RULE]),
);
const check = checkerOf(ruleTable.filter(({ findAll }) => !findAll));

/**
 * One round of a live evaluation.
 * @public
 */
export interface LiveRound {
  view: EvaluationView;
  /** The ids of the findings that may have come, changed or gone. */
  changedIds: ReadonlySet<string>;
  /** Call it once all is read that belongs to the round. Gives the standings that have changed, by `standingsKeyOf`. */
  end(): ReadonlyMap<string, Standings | undefined>;
}

/**
 * An evaluation that is kept up to date. A round redoes only the work that has read something which has changed since,
 * or that the clock has made due, and gives what `evaluate` would.
 *
 * Every read of its graph, its findings and a `TrackedMap` is noted for the run under way, so work on top of it follows
 * changes too if it is done through one of `stages`.
 * @public
 */
export class LiveEvaluation {
  readonly stages: Stages;
  readonly failures: Failures;
  private readonly live: LiveGraph;
  private readonly findings: LiveFindings;
  private readonly memories: Memories;
  private readonly checking: Stage<ClusterObject>;
  private readonly surveying: Stage<{ graph: ClusterGraph; rule: BuiltInRule }>;
  private readonly selectableKinds: GroupKind[];
  /** Those of rules on a whole cluster. They leave every object in doubt. */
  private readonly clusterErrors = new TrackedMap<string, RuleError>();
  private readonly ofModules = new Map<string, ModuleCheck>();
  private readonly resolving: Stage<string>;

  constructor(private readonly basis: LiveBasis, remembered: Remembered = {}) {
    this.live = new LiveGraph(basis);
    this.stages = this.live.stages;
    this.failures = this.live.failures;
    this.findings = new LiveFindings(this.live);
    this.memories = new Memories(this.live, remembered);
    this.checking = this.stages.add();
    this.surveying = this.stages.add();
    this.resolving = this.stages.add();
    this.selectableKinds = selectableAmong(basis, this.live.context);
    for (const graph of this.graph.clusters)
      for (const rule of ruleTable)
        if (rule.findAll) this.surveying.mark({ graph, rule });
  }

  get graph(): ClusterGraph {
    return this.live.context.graph;
  }

  /** That of the latest round. */
  get context(): RuleContext {
    return this.live.context;
  }

  get remembered(): Remembered {
    return this.memories.current;
  }

  findingById(id: string): Finding | undefined {
    return this.findings.byId.get(id)?.finding;
  }

  errors(): RuleError[] {
    return [...this.clusterErrors.values(), ...this.failures.all()];
  }

  notChecked(): NotChecked[] {
    return gapsInSnapshot(this.basis, this.graph, this.errors());
  }

  /**
   * The first half of a round. The clock must not go back, and an observation may differ from the last round's only where it
   * is a `TrackedMap`.
   */
  *check(
    changes: readonly ObjectChanges[],
    now: number,
    observations: Omit<Observations, keyof Remembered>,
  ): Generator<void, void> {
    const { live, checking, surveying } = this;
    const replacements = yield* live.update(changes, now, {
      ...observations,
      ...this.memories.observations,
    });
    yield* inSteps(replacements, ({ old, object }) => {
      this.memories.note({ old, object });
      if (old) checking.forget(old);
      if (object) checking.mark(object);
      else if (old) this.record(old, { raised: [], errors: [] });
    });
    yield* inSteps(
      checking.take(),
      object =>
        this.record(
          object,
          checking.run(object, () => check(object, live.context)),
        ),
      CHECKS_PER_STEP,
    );
    yield* inSteps(
      surveying.take(),
      task => surveying.run(task, () => this.survey(task.graph, task.rule)),
      1,
    );
  }

  /** The second half, with what `ModuleChecks` has made of the same changes. */
  *conclude(
    ofModules: readonly ModuleCheck[] = [],
  ): Generator<void, LiveRound> {
    const { findings, failures, resolving } = this;
    for (const one of ofModules) {
      this.ofModules.set(refKey(one.on), one);
      resolving.mark(refKey(one.on));
    }
    yield* inSteps(resolving.take(), key => this.resolve(key));
    const changedIds = yield* findings.fold();
    return {
      changedIds,

      end: yield* this.memories.observe(),
      view: {
        context: this.live.context,
        selectableKinds: this.selectableKinds,
        errorsOn: key =>
          this.clusterErrors.size > 0
            ? [...this.clusterErrors.values(), ...failures.on(key)]
            : failures.on(key),
        causesOf: object => findings.causesOf(object),
        causeById: id => findings.byId.get(id)?.group,
      },
    };
  }

  private record(on: ClusterObject, { raised, errors }: Check): void {
    this.findings.put(
      on.key,
      raised.map(({ rule, problem }, index) => ({
        on,
        problem,
        rank: (ranks.get(rule) ?? 0) + index,
      })),
    );
    this.failures.put('rules', on.key, errors);
  }

  /** It is done again whenever an object that the check names is replaced. */
  private resolve(key: string): void {
    const { graph, resolving } = this;
    const {
      on: ref,
      problems = [],
      errors = [],
    } = this.ofModules.get(key) ?? {};
    const raised = resolving.run(key, () =>
      problems.flatMap((portable, index) => {
        const [on, problem] = [
          ref && graph.find(ref),
          fromPortable(portable, graph),
        ];
        return on && problem
          ? { on, problem, rank: ranks.size * RANKS_PER_RULE + index }
          : [];
      }),
    );
    this.findings.put(`modules ${key}`, raised);
    this.failures.put('rules of modules', key, errors);
    if (problems.length === 0) this.ofModules.delete(key);
  }

  private survey(graph: ClusterGraph, rule: BuiltInRule): void {
    const source = `${rule.id} ${graph.cluster}`;
    let problems: Problem[] = [];
    try {
      problems =
        (!graph.isEmpty &&
          rule.findAll?.(contextOf(this.live.context, graph))) ||
        [];
      this.clusterErrors.put(source, undefined);
    } catch (error) {
      this.clusterErrors.put(
        source,
        toRuleError(
          rule.id,
          { group: '', kind: 'Cluster', name: graph.identity?.name ?? '' },
          error,
        ),
      );
    }
    this.findings.put(
      source,
      problems
        .filter(({ subject }) => graph.of(subject) === graph)
        .map((problem, index) => ({
          on: problem.subject,
          problem: withinItsCluster(problem),
          rank: (ranks.get(rule) ?? 0) + index,
        })),
    );
  }
}
