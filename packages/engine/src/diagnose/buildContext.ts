import { buildGraph } from '../cluster/graph/buildGraph';
import type { RuleContext } from '../cluster/graph/RuleContext';
import { kindKey } from '../model/Ref';
import type { Snapshot } from '../model/Snapshot';
import type { EvaluateOptions } from './evaluate';

export function* buildContext(
  snapshot: Snapshot,
  { now, conventions, gitOpsNamespaces, observations = {} }: EvaluateOptions,
): Generator<void, RuleContext> {
  return {
    graph: yield* buildGraph(snapshot, gitOpsNamespaces),
    now: now.getTime(),
    conventions: new Map(conventions?.map(one => [kindKey(one), one])),
    observations,
  };
}
