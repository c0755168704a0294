import { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { RuleContext } from '../cluster/graph/RuleContext';
import { RuleError, toRuleError } from '../diagnose/EvaluationView';
import { checkerOf } from '../diagnose/checkerOf';
import { guarded } from '../diagnose/guarded';
import { Problem } from '../diagnose/rule/Problem';
import { Rule } from '../diagnose/rule/Rule';
import { ClusterObject } from '../model/ClusterObject';
import { Observations } from '../model/Observations';
import { Ref, toRef } from '../model/Ref';
import { Stage } from '../model/tracking/Stage';
import { inSteps } from '../model/util/inSteps';
import { LiveGraph } from './LiveGraph';
import { LiveBasis, ObjectChanges } from './ObjectChanges';

const objectLists = ['chain', 'involves', 'showsOn', 'waitsOn'] as const;

type ObjectList = (typeof objectLists)[number];

/**
 * A problem as plain JSON, with refs in the place of objects.
 * @public
 */
export type PortableProblem = Omit<
  Problem,
  'subject' | 'chain' | 'involves' | 'showsOn' | 'waitsOn'
> & {
  subject: Ref;
  chain?: Ref[];
  involves?: Ref[];
  showsOn?: Ref[];
  waitsOn?: Ref[];
};

/**
 * All that the rules of modules say of one object. It takes the place of what they said before.
 * @public
 */
export interface ModuleCheck {
  on: Ref;
  problems: PortableProblem[];
  errors: RuleError[];
}

function toPortable(problem: Problem): PortableProblem {
  const lists: Partial<Record<ObjectList, Ref[]>> = {};
  for (const name of objectLists) lists[name] = problem[name]?.map(toRef);
  const actions = problem.actions?.map(({ action, target }) => ({
    action,
    target: toRef(target),
  }));
  return JSON.parse(
    JSON.stringify({
      ...problem,
      ...lists,
      actions,
      subject: toRef(problem.subject),
    }),
  );
}

/** Nothing where its subject has gone, which only a rule that holds on to objects can miss. */
export function fromPortable(
  problem: PortableProblem,
  graph: ClusterGraph,
): Problem | undefined {
  const { subject: ref, chain, involves, showsOn, waitsOn, ...rest } = problem;
  const lists: Partial<Record<ObjectList, ClusterObject[]>> = {};
  for (const name of objectLists)
    lists[name] = problem[name]?.flatMap(one => graph.find(one) ?? []);
  const subject = graph.find(ref);
  return subject && { ...rest, ...lists, subject };
}

/**
 * Runs the rules of modules on a graph of their own. They are functions of the thread that loaded them, and the rest
 * of an evaluation may run on another.
 * @public
 */
export class ModuleChecks {
  /** What a rule has reached for, beyond its object. Until then the graph needs only objects of the rules' kinds. */
  readonly uses = { graph: false, observations: false };
  private readonly live: LiveGraph;
  private readonly stage: Stage<ClusterObject>;
  private readonly checker: ReturnType<typeof checkerOf>;
  /** By key, as JSON: the last check of each object of which there was something to say. */
  private readonly told = new Map<string, string>();
  private readonly handed = new WeakMap<RuleContext, RuleContext>();

  constructor(basis: LiveBasis, private readonly rules: readonly Rule[]) {
    this.live = new LiveGraph(basis);
    this.stage = this.live.stages.add();
    this.checker = checkerOf(
      rules.map(rule =>
        guarded({
          id: rule.id,
          kinds: rule.kinds,
          check: (object, context) => rule.check(object, this.hand(context)),
        }),
      ),
    );
  }

  /** No later than the first time at which a rule has said that its answer changes. */
  get dueAt(): number {
    return this.stage.dueAt;
  }

  /** Gives the checks that differ from the last. A rule may read the clock, or anything else, unseen. So with `all`, every object is checked again. */
  *check(
    changes: readonly ObjectChanges[],
    {
      now,
      observations,
      all,
    }: { now: number; observations: Observations; all: boolean },
  ): Generator<void, ModuleCheck[]> {
    const { live, stage, told } = this;
    const checks: ModuleCheck[] = [];
    for (const { old, object } of yield* live.update(
      changes,
      now,
      observations,
    )) {
      if (old) stage.forget(old);
      // A hub checks its own objects.
      if (object?.cluster) continue;
      if (object) stage.mark(object);
      else if (old && told.delete(old.key))
        checks.push({ on: toRef(old), problems: [], errors: [] });
    }
    const kinds = this.rules.every(rule => rule.kinds)
      ? this.rules.flatMap(rule => rule.kinds ?? [])
      : undefined;
    for (const object of all ? live.context.graph.peek(kinds) : [])
      stage.mark(object);
    yield* inSteps(
      stage.take(),
      object => {
        const check = stage.run(object, () => this.checkOne(object));
        const text =
          check.problems.length + check.errors.length > 0
            ? JSON.stringify(check)
            : undefined;
        if (text !== told.get(object.key)) checks.push(check);
        if (text) told.set(object.key, text);
        else told.delete(object.key);
      },
      10,
    );
    return checks;
  }

  private checkOne(object: ClusterObject): ModuleCheck {
    const { raised, errors } = this.checker(object, this.live.context);
    const problems = raised.flatMap(({ rule, problem }) => {
      try {
        return [toPortable(problem)];
      } catch (error) {
        errors.push(toRuleError(rule.id, object, error));
        return [];
      }
    });
    return { on: toRef(object), problems, errors };
  }

  /** A rule may remember results by its graph, so each round shows that under a new identity. */
  private hand(context: RuleContext): RuleContext {
    const known = this.handed.get(context);
    if (known) return known;
    const { uses } = this;
    const graph: ClusterGraph = new Proxy(context.graph, {
      get(target, name) {
        const value = Reflect.get(target, name);
        const shown = (result: unknown) => (result === target ? graph : result);
        return typeof value === 'function'
          ? (...args: unknown[]) => shown(value.apply(target, args))
          : value;
      },
    });
    const handed = {
      ...context,
      get graph() {
        uses.graph = true;
        return graph;
      },
      get observations() {
        uses.observations = true;
        return context.observations;
      },
    };
    this.handed.set(context, handed);
    return handed;
  }
}
