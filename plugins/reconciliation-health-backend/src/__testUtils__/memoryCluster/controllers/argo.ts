import { kindNamed } from '../kinds';
import type { MemoryCluster } from '../MemoryCluster';
import {
  annotated,
  annotationOf,
  copyOf,
  isTerminating,
  keyOf,
  merge,
  timestamp,
} from '../objects';

export const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const REFRESH = 'argocd.argoproj.io/refresh';
const SELF_HEAL_SECONDS = 2;

function trackingIdOf(application, { kind, metadata }) {
  const { namespace = application.spec.destination.namespace, name } = metadata;
  return `${application.metadata.name}:${kindNamed[kind].group}/${kind}:${namespace}/${name}`;
}

const hasOption = (object, option: string) =>
  annotationOf(object, 'argocd.argoproj.io/sync-options')
    ?.split(',')
    .includes(option);
const waveOf = object =>
  Number(annotationOf(object, 'argocd.argoproj.io/sync-wave') ?? 0);

/** The highest wave first, and nothing more while any member is terminating. */
function cascade(cluster: MemoryCluster, application, tracked: any[]) {
  if (!application.metadata.finalizers?.includes(CASCADE)) return;
  const left = tracked.filter(
    object =>
      !hasOption(object, 'Delete=false') &&
      annotationOf(object, 'helm.sh/resource-policy') !== 'keep',
  );
  if (left.some(isTerminating)) return;
  const wave = Math.max(...left.map(waveOf));
  for (const object of left.filter(one => waveOf(one) === wave))
    cluster.delete(object, 'Foreground');
  cluster.setFinalizer(application, CASCADE, left.length > 0);
}

function isInSync(cluster: MemoryCluster, source) {
  const live = cluster.get(keyOf(source));
  return (
    live && JSON.stringify(merge(copyOf(live), source)) === JSON.stringify(live)
  );
}

function resourceOf({ kind, metadata: { namespace, name } }, status: string) {
  return {
    group: kindNamed[kind].group || undefined,
    kind,
    namespace,
    name,
    status,
  };
}

export function reconcileApplications(cluster: MemoryCluster) {
  for (const application of cluster.list('Application')) {
    // A test that has spokes writes the status of their Applications itself.
    if (application.spec.destination.name) continue;
    const tracked = cluster.list().filter(object => {
      const id = annotationOf(object, TRACKING_ID);
      return id && id === trackingIdOf(application, object);
    });
    const { revision, manifests } = cluster.git[application.spec.source.path];
    const extra = tracked.filter(
      object => !manifests.map(keyOf).includes(keyOf(object)),
    );
    const drifted = manifests.filter(source => !isInSync(cluster, source));
    const { automated } = application.spec.syncPolicy ?? {};
    const notes = cluster.notesOn(application);
    const { operation } = application;

    if (isTerminating(application)) cascade(cluster, application, tracked);
    else if (
      operation ||
      (automated &&
        (notes.revision !== revision ||
          (automated.selfHeal &&
            drifted.length > 0 &&
            cluster.hasWaited(application, 'heal', SELF_HEAL_SECONDS))))
    ) {
      notes.revision = revision;
      for (const source of manifests)
        cluster.apply(
          source,
          annotated({ [TRACKING_ID]: trackingIdOf(application, source) }),
        );
      for (const object of (operation?.sync ?? automated).prune ? extra : [])
        if (!hasOption(object, 'Prune=false'))
          cluster.delete(object, 'Foreground');
    }
    if (operation) {
      cluster.jobRuns.push(keyOf(application));
      cluster.update(application, {
        operation: undefined,
        status: {
          operationState: {
            operation,
            phase: 'Succeeded',
            startedAt: timestamp(),
          },
        },
      });
    }
    if (annotationOf(application, REFRESH))
      cluster.update(application, annotated({ [REFRESH]: undefined }));
    cluster.update(application, {
      status: {
        sync: {
          status: drifted.length + extra.length > 0 ? 'OutOfSync' : 'Synced',
        },
        health: { status: tracked.length > 0 ? 'Healthy' : 'Missing' },
        resources: [
          ...manifests.map(source =>
            resourceOf(
              source,
              drifted.includes(source) ? 'OutOfSync' : 'Synced',
            ),
          ),
          ...extra.map(object => ({
            ...resourceOf(object, 'OutOfSync'),
            requiresPruning: true,
          })),
        ],
      },
    });
  }
}
