import { splitApiVersion } from '../../kube/splitApiVersion';
import type { AnyObject } from '../../kube/types';
import type { Application, ResourceId } from './types';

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

export function idOf({ apiVersion, kind, metadata }: AnyObject): ResourceId {
  const { group, version } = splitApiVersion(apiVersion);
  const { namespace, name } = metadata;
  return { group: group || undefined, version, kind, namespace, name };
}

export function resourceKey(id: ResourceId): string {
  return [id.group, id.kind, id.namespace, id.name].join('/');
}

export function waveOf(object: AnyObject): number {
  return (
    Number(
      argoAnnotation(object, 'sync-wave') ??
        object.metadata.annotations?.['helm.sh/hook-weight'],
    ) || 0
  );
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

/** An approval counts only for a deletion or a sync that began before it. */
export function isApprovedSince(app: Application, since = ''): boolean {
  return (
    Date.parse(argoAnnotation(app, 'deletion-approved') ?? '') >=
    Date.parse(since)
  );
}
