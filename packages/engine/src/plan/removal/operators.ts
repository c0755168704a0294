import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import type { Draft } from '../draft/Draft';

/** Well-known kinds that are only settings: deleting one removes no data. */
const HARMLESS_KIND =
  /^(?:monitoring\.coreos\.com\/(?:ServiceMonitor|PodMonitor|PrometheusRule|Probe)|(?:networking|security|telemetry)\.istio\.io\/.+|gateway\.networking\.k8s\.io\/\w+Route|traefik\.(?:io|containo\.us)\/.+|cilium\.io\/Cilium(?:Endpoint|NetworkPolicy)|autoscaling\.k8s\.io\/.+)$/;

/** A custom resource's controller may delete disks, databases or backups that no reference shows. */
export function hasUnknownEffect(
  { context }: Draft,
  object: ClusterObject,
): boolean {
  const convention = context.conventions.get(kindKey(object));
  return (
    isCustomKind(object) &&
    !HARMLESS_KIND.test(kindKey(object)) &&
    !convention?.passive &&
    !convention?.cooperative
  );
}

/** Operators often set no owner reference on their claims, but do name or label them after the resource. */
export function isNamedAfter(
  { name, labels }: ClusterObject,
  resource: ClusterObject,
): boolean {
  return (
    `-${name}-`.includes(`-${resource.name}-`) ||
    Object.values(labels).includes(resource.name)
  );
}

export function claimsNamedAfter(
  { graph }: Draft,
  resource: ClusterObject,
): PersistentVolumeClaim[] {
  return graph
    .of(resource)
    .listIn(PersistentVolumeClaim, resource.namespace)
    .filter(claim => isNamedAfter(claim, resource));
}
