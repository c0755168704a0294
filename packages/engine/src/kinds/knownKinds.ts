import { type GroupKind, kindKey } from '../model/Ref';
import { Application, ApplicationSet, AppProject } from './argo';
import {
  APIService,
  ConfigMap,
  CustomResourceDefinition,
  Ingress,
  MutatingWebhookConfiguration,
  Namespace,
  Node,
  ResourceQuota,
  Secret,
  Service,
  ServiceAccount,
  ValidatingWebhookConfiguration,
} from './cluster';
import type { Kind, WatchedKind } from './defineKind';
import { Event } from './Event';
import { fluxSourceKinds, HelmRelease, Kustomization } from './flux';
import { HorizontalPodAutoscaler } from './HorizontalPodAutoscaler';
import {
  CSIDriver,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
} from './storage';
import { CronJob, Pod, templatedKinds } from './workloads';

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
