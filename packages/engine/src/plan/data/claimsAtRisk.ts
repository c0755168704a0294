import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import type { Draft } from '../Draft';

/** Well-known kinds that are only settings: deleting one removes no data. */
const HARMLESS_KIND =
  /^(?:monitoring\.coreos\.com\/(?:ServiceMonitor|PodMonitor|PrometheusRule|Probe)|(?:networking|security|telemetry)\.istio\.io\/.+|gateway\.networking\.k8s\.io\/\w+Route|traefik\.(?:io|containo\.us)\/.+|cilium\.io\/Cilium(?:Endpoint|NetworkPolicy)|autoscaling\.k8s\.io\/.+)$/;

/** A custom resource's controller may delete disks, databases or backups that no reference shows. */
export function hasUnknownEffect(
  { context }: Draft,
  object: ClusterObject,
): boolean {
  return (
    isCustomKind(object) &&
    !HARMLESS_KIND.test(kindKey(object)) &&
    !context.conventions.get(kindKey(object))?.passive &&
    !context.conventions.get(kindKey(object))?.cooperative
  );
}

/** Operators often set no owner reference on their claims, but do name or label them after the resource. */
export function claimsNamedAfter(
  { graph }: Draft,
  resource: ClusterObject,
): PersistentVolumeClaim[] {
  return graph
    .listIn(PersistentVolumeClaim, resource.namespace)
    .filter(
      ({ name, labels }) =>
        `-${name}-`.includes(`-${resource.name}-`) ||
        Object.values(labels).includes(resource.name),
    );
}

/** Claims that stay for now, but that this removal brings closer to going. */
export function claimsPutAtRisk({
  graph,
  removal,
}: Draft): PersistentVolumeClaim[] {
  return [...removal].flatMap(object =>
    graph
      .targetsOf(object, 'mounts')
      .filter(PersistentVolumeClaim.is)
      .filter(
        claim =>
          (claim.deletionTimestamp &&
            claimHolders(graph, claim).some(holder => holder === object)) ||
          (StatefulSet.is(object) &&
            object.spec.persistentVolumeClaimRetentionPolicy?.whenDeleted ===
              'Delete'),
      ),
  );
}
