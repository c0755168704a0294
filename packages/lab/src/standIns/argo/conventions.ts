import { splitApiVersion } from '../../kube/splitApiVersion';
import type { AnyObject } from '../../kube/types';
import type { Application } from './types';

export const argoNamespace = 'argocd';
export const localServer = 'https://kubernetes.default.svc';
export const resourcesFinalizer = 'resources-finalizer.argocd.argoproj.io';
export const fieldManager = 'argocd-controller';

export function argoAnnotation(
  object: AnyObject | undefined,
  name: string,
): string | undefined {
  return object?.metadata.annotations?.[`argocd.argoproj.io/${name}`];
}

export function instanceName({
  metadata: { namespace, name },
}: Application): string {
  return namespace === argoNamespace ? name : `${namespace}_${name}`;
}

export function trackingId(
  app: Application,
  { apiVersion, kind, metadata }: AnyObject,
): string {
  const namespace = metadata.namespace ?? app.spec.destination.namespace ?? '';
  return `${instanceName(app)}:${
    splitApiVersion(apiVersion).group
  }/${kind}:${namespace}/${metadata.name}`;
}

export function waveOf(object: AnyObject): number {
  return Number(argoAnnotation(object, 'sync-wave')) || 0;
}

/** The object's own value for a sync option, else the Application's. */
export function syncOption(
  app: Application,
  object: AnyObject | undefined,
  name: string,
): string | undefined {
  const options = [
    ...(argoAnnotation(object, 'sync-options')?.split(',') ?? []),
    ...(app.spec.syncPolicy?.syncOptions ?? []),
  ];
  return options
    .map(option => option.trim().split('='))
    .find(([key]) => key === name)?.[1];
}
