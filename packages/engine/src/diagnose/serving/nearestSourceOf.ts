import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Entry } from '../../cluster/graph/defineSurvey';
import type { Service } from '../../cluster/kinds/serving/Service';
import { isRun } from '../../cluster/kinds/workloads/isRun';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import {
  podSourcesIn,
  selectPodSources,
  type PodSource,
} from '../../cluster/serving/podSourcesIn';
import { declaresAny } from '../../cluster/serving/ports';
import { isDefined, unique } from '../../model/util/collections';
import { isNearName } from '../scheduling/nearestNames';
import { belongTogether } from './mayBelongTogether';

/** Bounds the work for each Service, however large its namespace. */
const MAX_CANDIDATES = 50;
const SHARED_BY_MANY = /managed-by|heritage|chart|version|environment|part-of/;

export interface NearSource extends PodSource {
  /** The pairs of the selector that its pods lack. */
  lacks: Record<string, string>;
  /** It has more in common with the Service than being the only one there. */
  isLikely: boolean;
}

function likeness(
  graph: ClusterGraph,
  service: Service,
  { workload, labels }: PodSource,
): number {
  const values = Object.values(labels).filter(isDefined);
  const ofPairs = Object.entries(service.spec.selector ?? {}).map(
    ([key, value]): number => {
      if (SHARED_BY_MANY.test(key)) return 0;
      if (labels[key] === value) return 4;
      if (values.includes(value)) return 3;
      return isNearName(value, labels[key] ?? '') ? 2 : 0;
    },
  );
  const ofName =
    workload.name === service.name
      ? 4
      : 2 * Number(isNearName(workload.name, service.name));
  return ofPairs.reduce(
    (sum, one) => sum + one,
    ofName + Number(belongTogether(graph, service, workload)),
  );
}

/** The workload that a Service was most likely meant for. */
export function nearestSourceOf(
  graph: ClusterGraph,
  service: Service,
): NearSource | undefined {
  const { namespace, name } = service;
  const first = (entries: readonly Entry<PodSource>[]) =>
    entries.slice(0, MAX_CANDIDATES).map(({ value }) => value);
  const pairs = Object.entries(service.spec.selector ?? {});
  const candidates = unique([
    ...first(podSourcesIn(graph, namespace, name)),
    ...pairs.flatMap(([key, value]) =>
      selectPodSources(graph, namespace, {
        matchLabels: { [key]: value },
      }).slice(0, MAX_CANDIDATES),
    ),
    ...first(podSourcesIn(graph, namespace)),
  ]).filter(({ workload }) => !isRun(workload) || Pod.is(workload));
  const [best] = candidates
    .map(source => ({
      source,
      score: likeness(graph, service, source) - Number(source.mayRest) / 2,
    }))
    .filter(({ score }) => score > 0 || candidates.length === 1)
    .sort((a, b) => b.score - a.score);
  return (
    best && {
      ...best.source,
      isLikely:
        best.score > 1 ||
        (best.score > 0 &&
          declaresAny(
            podSpecOf(best.source.workload),
            service.spec.ports ?? [],
          )),
      lacks: Object.fromEntries(
        pairs.filter(([key, value]) => best.source.labels[key] !== value),
      ),
    }
  );
}
