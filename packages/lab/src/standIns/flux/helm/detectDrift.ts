import { compare } from 'fast-json-patch';
import type { KubeClient } from '../../../kube/KubeClient';
import { refOf } from '../../../kube/refOf';
import type { KubeObject } from '../../../kube/types';
import { deepMerge } from '../../../util/deepMerge';
import { recordWarning } from '../../runtime/recordWarning';
import { setCondition } from '../conditions';
import { labelOf } from '../labelOf';
import type { HelmStorage } from './HelmStorage';
import type { HelmRelease, Snapshot } from './types';

const fieldManager = 'helm';

/** With the marks that Helm adds as it applies, which the stored manifest lacks. */
function asApplied(object: KubeObject, { name, namespace }: Snapshot) {
  return deepMerge(object, {
    metadata: {
      labels: { 'app.kubernetes.io/managed-by': 'Helm' },
      annotations: {
        'meta.helm.sh/release-name': name,
        'meta.helm.sh/release-namespace': namespace,
      },
    },
  });
}

function comparable({ status: _, metadata, ...rest }: KubeObject): object {
  const { labels, annotations } = metadata;
  return { ...rest, metadata: { labels, annotations } };
}

/** How the live object differs from what an apply would make of it, if it does. */
async function driftOf(
  destination: KubeClient,
  object: KubeObject,
  ignoredPaths: string[],
): Promise<string | undefined> {
  const live = await destination.get(refOf(object));
  if (!live) return 'removed';
  const applied = await destination.apply(object, fieldManager, {
    dryRun: true,
  });
  const changes = compare(comparable(live), comparable(applied)).filter(
    ({ path }) =>
      !ignoredPaths.some(ignored => `${path}/`.startsWith(`${ignored}/`)),
  );
  if (changes.length === 0) return undefined;
  const count = (wanted: string) =>
    changes.filter(({ op }) => op === wanted).length;
  return `changed (${count('add')} additions, ${count(
    'replace',
  )} changes, ${count('remove')} removals)`;
}

/** Compares the stored manifest with the cluster. In warn mode the drift stays, and so does `Ready`. */
export async function detectDrift(
  client: KubeClient,
  destination: KubeClient,
  release: HelmRelease,
  storage: HelmStorage,
): Promise<void> {
  const { mode = 'disabled', ignore = [] } = release.spec.driftDetection ?? {};
  const latest = release.status.history?.[0];
  if (mode === 'disabled' || !latest) return;

  const lines = [];
  for (const stored of await storage.objectsOf(latest.version)) {
    const object = asApplied(stored, latest);
    const drift = await driftOf(
      destination,
      object,
      ignore.flatMap(({ paths }) => paths),
    );
    if (!drift) continue;
    lines.push(`${labelOf(refOf(object))} ${drift}`);
    if (mode === 'enabled') await destination.apply(object, fieldManager);
  }

  const reason = 'DriftDetected';
  const message = [
    `Cluster state of release ${latest.namespace}/${latest.name}.v${latest.version} has drifted from the desired state:`,
    ...lines,
  ].join('\n');
  if (lines.length > 0)
    await recordWarning(client, release, {
      component: 'helm-controller',
      reason,
      message,
    });
  if (lines.length > 0 && mode === 'warn')
    setCondition(release, 'Drifted', 'True', reason, message);
  else
    setCondition(
      release,
      'Drifted',
      'False',
      'NoDriftDetected',
      'No drift detected against the cluster state',
    );
}
