import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster } from '../../model/Ref';
import { oncePer, oncePerPair } from '../../model/util/oncePer';
import { DAY, hasLasted, isOlder, timeOf } from '../../model/util/time';
import type { CustomObject } from '../fields/CustomObject';
import type { ClusterGraph } from '../graph/ClusterGraph';
import { defineIndex } from '../graph/defineIndex';
import { linkedTo } from '../graph/followLinks';
import type { RuleContext } from '../graph/RuleContext';
import { isCustomKind } from '../kinds/knownKinds';
import { descriptionOf } from '../operators/describedKinds';
import { FRESH_GRACE, judgeResource } from './judgeResource';

const END_TIME =
  /^(?:finished|completed|stopped|completion|finish|end|failure)(?:At|Time|Timestamp)$/;

/** Runs are of one series if they are of the same object, have the same owner, or else the same name but for a generated ending. */
function seriesOf(object: ClusterObject) {
  const { group, kind, namespace, name, owners, links } = object;
  if (links && descriptionOf(object)?.role === 'run')
    return `${kind} ${keyWithinCluster(links[0])}`;
  const origin =
    owners.length > 0
      ? `${owners[0].kind}/${owners[0].name}`
      : name.replace(/-(?:\d{6,}|[bcdfghj-np-tv-z\d]{5})$/, '');
  return `${group}/${kind}/${namespace}/${origin}`;
}

const bySeries = defineIndex(object =>
  isCustomKind(object) ? seriesOf(object) : undefined,
);

function lastCreationAmong(runs: readonly ClusterObject[]): number {
  return runs.reduce(
    (last, run) => Math.max(last, timeOf(run.creationTimestamp)),
    0,
  );
}

const newestAmong = oncePer(lastCreationAmong);

/** A run that has only begun proves nothing about the failure before it. */
const lastEndedAmong = oncePerPair(
  (context: RuleContext, series: readonly ClusterObject[]) =>
    lastCreationAmong(
      series.filter(run => {
        if (descriptionOf(run)?.role !== 'run') return false;
        const { health } = judgeResource(run, context);
        return (
          health === 'healthy' ||
          (health !== 'progressing' &&
            hasLasted(run.creationTimestamp, FRESH_GRACE, context.now))
        );
      }),
    ),
);

function hasSuccessor(graph: ClusterGraph, run: ClusterObject): boolean {
  return (
    timeOf(run.creationTimestamp) < newestAmong(bySeries(graph, seriesOf(run)))
  );
}

/** An earlier backup, workflow or request is history, as an old Job under a CronJob is. */
export function isSupersededRun(
  object: CustomObject,
  context: RuleContext,
): boolean {
  const { graph } = context;
  const isWell = (owner: ClusterObject) =>
    isCustomKind(owner) && judgeResource(owner, context).health === 'healthy';
  const role = descriptionOf(object)?.role;
  if (role === 'run')
    return (
      timeOf(object.creationTimestamp) <
        lastEndedAmong(context, bySeries(graph, seriesOf(object))) ||
      (isOlder(object.creationTimestamp, DAY, context.now) &&
        (object.links ?? []).slice(0, 1).some(link => graph.isAbsent(link)))
    );
  if (role === 'step') {
    // Several steps of one attempt stand side by side, as a Challenge does for each name.
    const path = [object, ...graph.ownersOf(object)].filter(descriptionOf);
    const attempt = path.at(-2);
    return (
      attempt !== undefined &&
      (hasSuccessor(graph, attempt) || path.slice(-1).some(isWell))
    );
  }
  return (
    hasSuccessor(graph, object) &&
    (Object.keys(object.status.fields ?? {}).some(key => END_TIME.test(key)) ||
      graph.sourcesOf(object, 'owns').some(isWell))
  );
}

/** Its owner, or the object that needs it, repeats its outcome. */
export function isSpokenFor(
  object: ClusterObject,
  { graph }: RuleContext,
): boolean {
  return (
    descriptionOf(object)?.role === 'detail' &&
    [...graph.sourcesOf(object, 'owns'), ...linkedTo(graph, 'needs', object)]
      .length > 0
  );
}
