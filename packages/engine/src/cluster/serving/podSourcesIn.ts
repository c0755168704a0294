import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerName } from '../../model/util/oncePer';
import type { ClusterGraph } from '../graph/ClusterGraph';
import {
  candidatesFor,
  isSelected,
  labelName,
  Selector,
} from '../graph/Selector';
import { defineSurvey, Entry } from '../graph/defineSurvey';
import { workloadPathTo } from '../graph/workloadLinks';
import { CronJob } from '../kinds/workloads/CronJob';
import { Job } from '../kinds/workloads/Job';
import { isFinishedPod, Pod } from '../kinds/workloads/Pod';
import { isScaledToZero, isTemplated } from '../kinds/workloads/workloadKinds';

/** Something that runs pods with these labels, or would. */
export interface PodSource {
  workload: ClusterObject;
  labels: ClusterObject['labels'];
  /** It has no pod on purpose, at least at times. */
  mayRest: boolean;
}

function sourceOf(graph: ClusterGraph, workload: ClusterObject): PodSource[] {
  if (workload.podLabels)
    return [{ workload, labels: workload.podLabels, mayRest: true }];
  if (Pod.is(workload))
    return workloadPathTo(graph, workload).length > 1
      ? []
      : [
          {
            workload,
            labels: workload.labels,
            mayRest: isFinishedPod(workload),
          },
        ];
  if (CronJob.is(workload))
    return [
      {
        workload,
        labels:
          workload.spec.jobTemplate?.spec?.template?.metadata?.labels ?? {},
        mayRest: true,
      },
    ];
  // A Deployment keeps its old ReplicaSets, with labels that it no longer uses.
  if (
    !isTemplated(workload) ||
    workload.owners.some(({ kind }) => kind === 'Deployment')
  )
    return [];
  const labels = workload.spec.template?.metadata?.labels ?? {};
  return [
    { workload, labels, mayRest: Job.is(workload) || isScaledToZero(workload) },
  ];
}

const sourcesIn = defineSurvey<PodSource>({
  name: 'pod-sources',
  look(object, graph) {
    const { namespace, name } = object;
    const [source] = namespace === undefined ? [] : sourceOf(graph, object);
    return (
      source && {
        value: source,
        names: [
          `${namespace}`,
          `${namespace} ${name}`,
          ...Object.entries(source.labels).map(pair =>
            labelName(namespace, ...pair),
          ),
        ],
      }
    );
  },
});

/** With a name, only those whose workload has it. */
export function podSourcesIn(
  graph: ClusterGraph,
  namespace = '',
  name?: string,
): readonly Entry<PodSource>[] {
  return sourcesIn(graph).get(
    name === undefined ? namespace : `${namespace} ${name}`,
  );
}

export const selectPodSources = oncePerName(
  (_: ClusterGraph, namespace: string | undefined, selector: Selector) =>
    `${namespace} ${JSON.stringify(selector)}`,
  (graph, namespace, selector): readonly PodSource[] =>
    (
      candidatesFor(namespace, selector, () => sourcesIn(graph)) ??
      podSourcesIn(graph, namespace)
    )
      .map(({ value }) => value)
      .filter(({ labels }) => isSelected(labels, selector)),
);
