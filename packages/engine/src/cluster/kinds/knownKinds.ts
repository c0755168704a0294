import { type GroupKind, kindKey } from '../../model/Ref';
import type { Kind, WatchedKind } from '../fields/defineKind';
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
import { Secret } from './core/Secret';
import { ServiceAccount } from './core/ServiceAccount';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from './core/WebhookConfiguration';
import { fluxSourceKinds } from './flux/FluxSource';
import { HelmRelease } from './flux/HelmRelease';
import { Kustomization } from './flux/Kustomization';
import { Ingress } from './serving/Ingress';
import { Service } from './serving/Service';
import { CSIDriver } from './storage/CSIDriver';
import { PersistentVolume } from './storage/PersistentVolume';
import { PersistentVolumeClaim } from './storage/PersistentVolumeClaim';
import { StorageClass } from './storage/StorageClass';
import { CronJob } from './workloads/CronJob';
import { HorizontalPodAutoscaler } from './workloads/HorizontalPodAutoscaler';
import { Pod } from './workloads/Pod';
import { templatedKinds } from './workloads/workloadKinds';

const watched: readonly Kind[] = [
  Pod,
  CronJob,
  ...templatedKinds,
  HorizontalPodAutoscaler,
  PersistentVolumeClaim,
  PersistentVolume,
  StorageClass,
  CSIDriver,
  Namespace,
  Node,
  Service,
  Ingress,
  ServiceAccount,
  ConfigMap,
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
export const watchedKinds: readonly WatchedKind[] = watched;

const byKey = new Map([...watched, Secret].map(kind => [kindKey(kind), kind]));

export function knownKind(groupKind: GroupKind): Kind | undefined {
  return byKey.get(kindKey(groupKind));
}

const passiveGroups = new Set([
  '',
  'apps',
  'policy',
  ...[
    'admissionregistration',
    'coordination',
    'discovery',
    'flowcontrol.apiserver',
    'networking',
    'node',
    'rbac.authorization',
    'scheduling',
    'storage',
  ].map(name => `${name}.k8s.io`),
]);

/**
 * A built-in kind that is only settings, such as a Role: it runs nothing, holds no data and cannot be unhealthy.
 * @public
 */
export function isPassiveKind(groupKind: GroupKind): boolean {
  return passiveGroups.has(groupKind.group) && !knownKind(groupKind);
}

/**
 * A kind that is neither built in nor one whose fields the engine knows.
 * @public
 */
export function isCustomKind(groupKind: GroupKind): boolean {
  return !passiveGroups.has(groupKind.group) && !knownKind(groupKind);
}
