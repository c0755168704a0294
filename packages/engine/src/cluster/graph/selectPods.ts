import { oncePer, oncePerName } from '../../model/util/oncePer';
import { isLivePod, isReadyPod, Pod } from '../kinds/workloads/Pod';
import { ClusterGraph } from './ClusterGraph';
import { candidatesFor, isSelected, labelName, Selector } from './Selector';

/** Equal selectors get the very same list, so what is worked out from it can be shared. */
export const selectPods = oncePerName(
  (_: ClusterGraph, namespace: string | undefined, selector: Selector) =>
    `${namespace} ${JSON.stringify(selector)}`,
  (graph, namespace, selector): readonly Pod[] => {
    const byLabel = (key: string) =>
      graph.filedBy(
        {
          kinds: [Pod],
          namesOf: pod =>
            pod.labels[key] === undefined
              ? []
              : [labelName(pod.namespace, key, pod.labels[key])],
        },
        `pod label ${key}`,
      );
    return (
      candidatesFor(namespace, selector, byLabel) ??
      graph.listIn(Pod, namespace)
    )
      .filter(Pod.is)
      .filter(({ labels }) => isSelected(labels, selector));
  },
);

export const liveAmong = oncePer((pods: readonly Pod[]) =>
  pods.filter(isLivePod),
);

export const readyAmong = oncePer((pods: readonly Pod[]) =>
  pods.filter(isReadyPod),
);
