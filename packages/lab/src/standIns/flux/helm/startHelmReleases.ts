import { kinds } from '../../../kube/kinds';
import { keyOf } from '../../runtime/Informer';
import type { StandInContext } from '../../runtime/StandInContext';
import { lacksServiceAccount, runFluxController } from '../runFluxController';
import { onNewArtifact } from '../sources/onNewArtifact';
import { chartSourceOf } from './obtainChart';
import { reconcileRelease, uninstallOrThrow } from './reconcileRelease';
import type { HelmRelease } from './types';

/** Plays helm-controller, through the real Helm. */
export function startHelmReleases(context: StandInContext): void {
  const releases = runFluxController<HelmRelease>(context, {
    kind: kinds.helmRelease,
    reconcile: (release, request) =>
      reconcileRelease(context, release, request),
    finalize: release => finalize(context, release),
  });
  onNewArtifact(context, kinds.helmChart, chart =>
    releases.wake(
      release => keyOf(chartSourceOf(release)) === keyOf(chart.metadata),
    ),
  );
}

async function finalize(
  context: StandInContext,
  release: HelmRelease,
): Promise<void> {
  const { client } = context;
  if (release.spec.suspend) return;
  const secretRef = release.spec.kubeConfig?.secretRef;
  const lacksAccess = secretRef
    ? !(await client.get({
        ...kinds.secret,
        namespace: release.metadata.namespace,
        name: secretRef.name,
      }))
    : await lacksServiceAccount(client, release);
  if (!lacksAccess) await uninstallOrThrow(context, release);
  const [namespace, name] = release.status.helmChart?.split('/') ?? [];
  if (name) await client.delete({ ...kinds.helmChart, namespace, name });
}
