import {
  leftElsewhere,
  notCovered,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import type { PlanNote } from 'reconciliation-health-engine';
import type { Settings } from '../../config/Settings';
import { excludedAmong, excludedIn } from '../../health/clustersOfEntity';
import type { HealthReader } from '../../health/HealthReader';
import type { Admitted } from './Admission';

const MAY_LIVE_ON = 'so the component may live on there.';

/** Names the clusters in which the component may outlive a plan without its page offering a plan for them. */
export async function uncoveredClusters(
  { health, settings }: { health: HealthReader; settings: Settings },
  { asked, entity, entityClusters, request }: Admitted,
  otherClusters: readonly string[] = [],
): Promise<PlanNote[]> {
  if (!entity || !takesWholeEntity(asked.action)) return [];
  const environment = settings.environments.find(
    ({ name }) => name === request.options?.environment,
  );
  const isMeant = (name: string) =>
    environment?.clusters.includes(name) ?? true;
  const covered = [asked.cluster, ...otherClusters];
  const { clusters, elsewhere = [] } = await health.readWhole(entity);
  return [
    ...clusters
      .filter(
        ({ name, stale, observedAt, error }) =>
          stale &&
          (error || observedAt) &&
          isMeant(name) &&
          !covered.includes(name),
      )
      // Any other error is the cluster's own text, which not everyone who may act may read.
      .map(({ name, missing, error }) =>
        notCovered(
          name,
          missing
            ? `is missing, ${MAY_LIVE_ON} ${error}`
            : `cannot be read, ${MAY_LIVE_ON}`,
        ),
      ),
    ...excludedAmong(entityClusters, excludedIn(settings))
      .filter(isMeant)
      .map(name => notCovered(name, `is excluded from scans, ${MAY_LIVE_ON}`)),
    ...elsewhere.filter(({ cluster }) => isMeant(cluster)).map(leftElsewhere),
  ];
}
