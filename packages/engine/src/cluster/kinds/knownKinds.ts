import { type GroupKind, kindKey } from '../../model/Ref';
import type { KindListing, KnownKind, WatchedKind } from '../fields/defineKind';
import { Application } from './argo/Application';
import { ApplicationSet } from './argo/ApplicationSet';
import { AppProject } from './argo/AppProject';
import { APIService } from './core/APIService';
import { ConfigMap } from './core/ConfigMap';
import { CustomResourceDefinition } from './core/CustomResourceDefinition';
import { Event } from './core/Event';
import { Namespace } from './core/Namespace';
import { Node } from './core/Node';
import { ResourceQuota } from './core/ResourceQuota';
import { ClusterRoleBinding, RoleBinding } from './core/RoleBinding';
import { Secret } from './core/Secret';
import { ServiceAccount } from './core/ServiceAccount';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from './core/WebhookConfiguration';
import { fluxSourceKinds } from './flux/FluxSource';
import { HelmRelease } from './flux/HelmRelease';
import { Kustomization } from './flux/Kustomization';
import { EndpointSlice } from './serving/EndpointSlice';
import { Ingress } from './serving/Ingress';
import { IngressClass } from './serving/IngressClass';
import { Service } from './serving/Service';
import { isBuiltInGroup, isStatelessBuiltIn } from './statelessBuiltIns';
import { CSIDriver } from './storage/CSIDriver';
import { PersistentVolume } from './storage/PersistentVolume';
import { PersistentVolumeClaim } from './storage/PersistentVolumeClaim';
import { StorageClass } from './storage/StorageClass';
import { ControllerRevision } from './workloads/ControllerRevision';
import { CronJob } from './workloads/CronJob';
import { HorizontalPodAutoscaler } from './workloads/HorizontalPodAutoscaler';
import { Pod } from './workloads/Pod';
import { PodDisruptionBudget } from './workloads/PodDisruptionBudget';
import { templatedKinds } from './workloads/workloadKinds';

export const knownKinds: readonly KnownKind[] = [
  Pod,
  CronJob,
  ...templatedKinds,
  ControllerRevision,
  HorizontalPodAutoscaler,
  PodDisruptionBudget,
  PersistentVolumeClaim,
  PersistentVolume,
  StorageClass,
  CSIDriver,
  Namespace,
  Node,
  Service,
  EndpointSlice,
  Ingress,
  IngressClass,
  ServiceAccount,
  RoleBinding,
  ClusterRoleBinding,
  ConfigMap,
  Secret,
  ResourceQuota,
  Event,
  APIService,
  CustomResourceDefinition,
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
  HelmRelease,
  Kustomization,
  ...fluxSourceKinds,
  Application,
  AppProject,
  ApplicationSet,
];

/**
 * The kinds that are read from every cluster that serves them.
 * @public
 */
export const watchedKinds: readonly WatchedKind[] = knownKinds.filter(
  ({ scan }) => scan !== 'never',
);

const byKey = new Map(knownKinds.map(kind => [kindKey(kind), kind]));

export function knownKind(groupKind: GroupKind): KnownKind | undefined {
  return byKey.get(kindKey(groupKind));
}

/**
 * A kind whose fields the engine knows.
 * @public
 */
export function isKnownKind(groupKind: GroupKind): boolean {
  return knownKind(groupKind) !== undefined;
}

/** @public */
export function listingOf(groupKind: GroupKind): KindListing {
  const known = knownKind(groupKind);
  if (known) return known.listing ?? {};
  return { metadataOnly: isBuiltInGroup(groupKind.group) };
}

/**
 * A built-in kind that plans take for mere settings, such as a Role: it runs nothing and holds no data.
 * @public
 */
export function isPassiveKind(groupKind: GroupKind): boolean {
  const { metadataOnly = false, inFullWhere } = listingOf(groupKind);
  return isStatelessBuiltIn(groupKind) || (metadataOnly && !inFullWhere);
}

/**
 * A kind that is neither built in nor one whose fields the engine knows.
 * @public
 */
export function isCustomKind(groupKind: GroupKind): boolean {
  return !isBuiltInGroup(groupKind.group) && !knownKind(groupKind);
}

export function isBookkeeping(groupKind: GroupKind): boolean {
  return knownKind(groupKind)?.isBookkeeping ?? false;
}

/**
 * Whether a component that has, or lists, such an object is healthy only if the kind was read.
 * @public
 */
export function isRequiredIfListed(kind: GroupKind): boolean {
  const scan = knownKind(kind)?.scan;
  return (
    isCustomKind(kind) || scan === 'required' || scan === 'required-if-listed'
  );
}
