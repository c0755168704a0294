import { oncePer } from '../../model/util/oncePer';
import { ClusterGraph } from './ClusterGraph';

/** A scan has every cluster in view, and most share nothing with it. */
export const clustersWithObjects = oncePer(
  (graph: ClusterGraph): readonly ClusterGraph[] =>
    graph.clusters.filter(cluster => !cluster.isEmpty),
);
