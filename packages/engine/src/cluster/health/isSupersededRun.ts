import type { ClusterObject } from '../../model/ClusterObject';
import { oncePer } from '../../model/util/oncePer';
import { timeOf } from '../../model/util/time';
import type { CustomObject } from '../fields/CustomObject';
import type { ClusterGraph } from '../graph/ClusterGraph';
import type { RuleContext } from '../graph/RuleContext';
import { isCustomKind } from '../kinds/knownKinds';
import { customHealth } from './customHealth';

const END_TIME =
  /^(?:finished|completed|stopped|completion|finish|end|failure)(?:At|Time|Timestamp)$/;

/** Runs are of one series if they have the same owner, or else the same name but for a generated ending. */
function seriesOf({ group, kind, namespace, name, owners }: ClusterObject) {
  const origin =
    owners.length > 0
      ? `${owners[0].kind}/${owners[0].name}`
      : name.replace(/-(?:\d{6,}|[bcdfghj-np-tv-z\d]{5})$/, '');
  return `${group}/${kind}/${namespace}/${origin}`;
}

const newestBySeries = oncePer((graph: ClusterGraph) => {
  const newest = new Map<string, number>();
  for (const object of graph.objects.filter(isCustomKind)) {
    const series = seriesOf(object);
    newest.set(
      series,
      Math.max(newest.get(series) ?? 0, timeOf(object.creationTimestamp)),
    );
  }
  return newest;
});

/** An earlier backup, workflow or request is history, as an old Job under a CronJob is. */
export function isSupersededRun(
  object: CustomObject,
  context: RuleContext,
): boolean {
  const { graph } = context;
  const newest = newestBySeries(graph).get(seriesOf(object)) ?? 0;
  return (
    timeOf(object.creationTimestamp) < newest &&
    (Object.keys(object.status.fields ?? {}).some(key => END_TIME.test(key)) ||
      graph
        .sourcesOf(object, 'owns')
        .some(
          owner =>
            isCustomKind(owner) && customHealth(owner, context) === 'healthy',
        ))
  );
}
