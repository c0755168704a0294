import type { AnyObject, KubeObject } from '../../kube/types';
import { deepMerge } from '../../util/deepMerge';
import { argoAnnotation, idOf, instanceName } from './conventions';
import type { Settings } from './readSettings';
import type { Application, Pass } from './types';

function trackingId(app: Application, object: AnyObject): string {
  const { group = '', kind, namespace, name } = idOf(object);
  const place = namespace ?? app.spec.destination.namespace ?? '';
  return `${instanceName(app)}:${group}/${kind}:${place}/${name}`;
}

/** Marks an object from Git as the Application's. */
export function withTracking(
  { app, settings }: Pass,
  object: KubeObject,
): KubeObject {
  const { trackingMethod, labelKey, installationId } = settings;
  return deepMerge(object, {
    metadata: {
      ...(trackingMethod.endsWith('label') && {
        labels: { [labelKey]: instanceName(app) },
      }),
      ...(trackingMethod !== 'label' && {
        annotations: {
          'argocd.argoproj.io/tracking-id': trackingId(app, object),
          ...(installationId && {
            'argocd.argoproj.io/installation-id': installationId,
          }),
        },
      }),
    },
  });
}

/** The instance name of the Application that an object says it belongs to. */
export function trackedBy(
  { trackingMethod, labelKey, installationId }: Settings,
  object: AnyObject,
): string | undefined {
  if (trackingMethod === 'label') return object.metadata.labels?.[labelKey];
  if (
    installationId &&
    argoAnnotation(object, 'installation-id') !== installationId
  )
    return undefined;
  return argoAnnotation(object, 'tracking-id')?.split(':')[0];
}

export function isTracked({ app, settings }: Pass, live: AnyObject): boolean {
  return trackedBy(settings, live) === instanceName(app);
}

/** Such an object is never pruned, though a cascade takes it. */
export function hasCopiedId({ app, settings }: Pass, live: AnyObject): boolean {
  return (
    settings.trackingMethod !== 'label' &&
    argoAnnotation(live, 'tracking-id') !== trackingId(app, live)
  );
}
