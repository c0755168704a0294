import { kinds } from '../../kube/kinds';
import type { StandInContext } from '../runtime/StandInContext';
import { startHelmReleases } from './helm/startHelmReleases';
import { startKustomizations } from './kustomize/startKustomizations';
import { startSources } from './sources/startSources';

export async function startFlux(context: StandInContext): Promise<void> {
  await context.client.apply({
    ...kinds.namespace,
    metadata: { name: 'flux-system' },
  });
  startSources(context);
  startKustomizations(context);
  startHelmReleases(context);
}
