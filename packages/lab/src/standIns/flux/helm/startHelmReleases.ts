import { kinds } from '../../../kube/kinds';
import { keyOf } from '../../runtime/Informer';
import type { StandInContext } from '../../runtime/StandInContext';
import {
  destinationOf,
  kubeconfigSecretOf,
  lacksServiceAccount,
} from '../destinationOf';
import { runFluxController } from '../runFluxController';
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
  // Flux skips the uninstall, and says nothing, once the way to do it has gone.
  const lacksAccess = release.spec.kubeConfig
    ? !(await kubeconfigSecretOf(client, release))
    : await lacksServiceAccount(client, release);
  if (!lacksAccess)
    await uninstallOrThrow(
      context,
      await destinationOf(context, release, 'UninstallFailed'),
      release,
    );
  const [namespace, name] = release.status.helmChart?.split('/') ?? [];
  if (name) await client.delete({ ...kinds.helmChart, namespace, name });
}
