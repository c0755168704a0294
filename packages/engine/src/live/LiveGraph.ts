import {
  ClusterGraph,
  Upkeep,
  UpkeepTask,
} from '../cluster/graph/ClusterGraph';
import { RuleContext } from '../cluster/graph/RuleContext';
import { gitOpsKinds } from '../cluster/graph/destinations';
import { edgesOf } from '../cluster/graph/edgesOf';
import { findDestination } from '../cluster/graph/findDestination';
import { usualGitOpsNamespaces } from '../cluster/graph/systemNamespaces';
import { ClusterObject } from '../model/ClusterObject';
import { Observations } from '../model/Observations';
import { kindKey } from '../model/Ref';
import { Stage } from '../model/tracking/Stage';
import { Stages } from '../model/tracking/Stages';
import { compareText } from '../model/util/collections';
import { inSteps } from '../model/util/inSteps';
import { sortInSteps } from '../model/util/sortInSteps';
import { Failures } from './Failures';
import { LiveBasis, ObjectChanges } from './ObjectChanges';

interface Duty {
  graph: ClusterGraph;
  task: UpkeepTask;
  stage: Stage<ClusterObject>;
}

/** An object that a round has replaced, added or removed. */
export interface Replacement {
  old?: ClusterObject;
  object?: ClusterObject;
}

/** A graph that follows changes to its objects. */
export class LiveGraph implements Upkeep {
  readonly stages = new Stages();
  readonly failures = new Failures();
  context: RuleContext;
  /** In the order in which they rest on each other. */
  private readonly duties: Duty[] = [];

  constructor({
    coverage,
    identity,
    others,
    conventions,
    gitOpsNamespaces = usualGitOpsNamespaces,
  }: LiveBasis) {
    const graph = new ClusterGraph(
      { objects: [], coverage, identity },
      gitOpsNamespaces,
      undefined,
      this,
    );
    const clusters = [
      graph,
      ...others.map(
        other =>
          new ClusterGraph(
            { objects: [], coverage: [], identity: other },
            gitOpsNamespaces,
            graph,
          ),
      ),
    ];
    this.context = {
      graph,
      now: 0,
      conventions: new Map(conventions?.map(one => [kindKey(one), one])),
      observations: {},
    };
    for (const cluster of clusters)
      this.follow(cluster, {
        name: 'destination',
        kinds: gitOpsKinds,
        visit: root =>
          cluster.setDestination(root, findDestination(cluster, root)),
        drop: root => cluster.setDestination(root),
        dropsReplaced: true,
      });
    for (const cluster of clusters)
      this.follow(cluster, {
        name: 'links',
        visit: object => graph.edges.declare(object, edgesOf(cluster, object)),
        drop: object => graph.edges.declare(object, []),
        dropsReplaced: true,
      });
  }

  follow(graph: ClusterGraph, task: UpkeepTask): void {
    const duty = { graph, task, stage: this.stages.add<ClusterObject>() };
    this.duties.push(duty);
    for (const object of graph.peek(task.kinds)) this.visit(duty, object);
  }

  /** Begins a round. The graph may be read once this has run to its end. */
  *update(
    changes: readonly ObjectChanges[],
    now: number,
    observations: Observations,
  ): Generator<void, Replacement[]> {
    this.context = { ...this.context, now, observations };
    this.stages.advance(now);
    const replacements: Replacement[] = [];
    for (const { cluster, objects } of changes) {
      const graph = this.context.graph.of({ cluster });
      const duties = this.duties.filter(duty => duty.graph === graph);
      // The lists that they go into are sorted.
      const keys = yield* sortInSteps([...objects.keys()], compareText);
      yield* inSteps(keys, key => {
        const replacement = graph.put(key, objects.get(key));
        replacements.push(replacement);
        for (const duty of duties) this.hand(duty, replacement);
      });
    }
    // One survey can read another, which was made after it.
    for (let duty = this.nextDuty(); duty; duty = this.nextDuty()) {
      const current = duty;
      yield* inSteps(current.stage.take(), object =>
        this.visit(current, object),
      );
    }
    return replacements;
  }

  private nextDuty(): Duty | undefined {
    return this.duties.find(({ stage }) => stage.hasWork);
  }

  private hand({ task, stage }: Duty, { old, object }: Replacement): void {
    const either = object ?? old;
    if (!either || task.kinds?.every(kind => kindKey(kind) !== kindKey(either)))
      return;
    if (old) {
      stage.forget(old);
      this.failures.put(task.name, old.key);
      if (!object || task.dropsReplaced) task.drop(old);
    }
    if (object) stage.mark(object);
  }

  private visit({ task, stage }: Duty, object: ClusterObject): void {
    const isDone = stage.run(object, () =>
      this.failures.attempt(task.name, object, () => {
        task.visit(object);
        return true;
      }),
    );
    if (!isDone) task.drop(object);
  }
}
