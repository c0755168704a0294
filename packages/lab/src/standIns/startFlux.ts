import { kinds } from '../kube/kinds';
import type { StandInContext } from './runtime/StandInContext';
import { startHelmReleases } from './flux/helm/startHelmReleases';
import { startKustomizations } from './flux/kustomize/startKustomizations';
import { startSources } from './flux/sources/startSources';

export async function startFlux(context: StandInContext): Promise<void> {
  await context.client.apply({
    ...kinds.namespace,
    metadata: { name: 'flux-system' },
  });
  startSources(context);
  startKustomizations(context);
  startHelmReleases(context);
}
