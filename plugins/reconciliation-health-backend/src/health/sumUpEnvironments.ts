import {
  EntityClusterHealth,
  EntityFinding,
  EnvironmentHealth,
} from 'backstage-plugin-reconciliation-health-common';
import {
  EnvironmentReport,
  Health,
  needsAttention,
  worstHealth,
} from 'reconciliation-health-engine';
import { Environment, environmentsAt } from '../config/Environment';
import { environmentsAmong } from '../database/environmentsAmong';
import { bearsOnHealth } from '../database/storedReports';

/** What one cluster's scan has of an entity. */
export interface ClusterPart {
  view: EntityClusterHealth;
  /** Left out by a scan that knew of no environment. */
  environments?: readonly EnvironmentReport[];
  findings: readonly EntityFinding[];
  inDoubt: boolean;
}

type Share = Pick<
  EnvironmentReport,
  'name' | 'health' | 'objectCount' | 'deletion' | 'trial'
> & {
  cluster: { name: string; stale: boolean };
};

function sharesOf(
  { view, environments: reported = [], findings, inDoubt }: ClusterPart,
  configured: readonly Environment[],
): Share[] {
  const cluster = { name: view.name, stale: view.stale };
  const isConfigured = (name: string) =>
    !name || configured.some(one => one.name === name);
  const absent = (name: string, health: Health) => ({
    name,
    health,
    objectCount: 0,
    cluster,
  });
  const known = reported
    .filter(({ name }) => isConfigured(name))
    .map(one => ({
      ...one,
      cluster,
      health: inDoubt ? worstHealth([one.health, 'unknown']) : one.health,
    }));
  // Without a scan that says where in the cluster it is, it could be in any of the cluster's environments.
  const isUnplaced =
    known.length < reported.length ||
    (known.length === 0 &&
      (inDoubt || bearsOnHealth({ ...view, findings: [] })));
  return [
    ...known,
    ...(isUnplaced
      ? environmentsAt(configured, [{ cluster: view.name }])
      : []
    ).map(({ name }) => absent(name, 'unknown')),
    ...(environmentsAmong(findings.filter(needsAttention)) ?? []).map(name =>
      absent(name, 'degraded'),
    ),
  ];
}

function sumUp(name: string, shares: readonly Share[]): EnvironmentHealth {
  const phaseOf = ({ deletion }: Share) =>
    deletion?.whole ? deletion.phase : undefined;
  const holding = shares.filter(
    share => share.objectCount > 0 && phaseOf(share) !== 'deleted',
  );
  // What is left of it in one cluster must not hide how it is doing in another.
  const speaking = shares.filter(
    share =>
      holding.length === 0 ||
      share.cluster.stale ||
      phaseOf(share) !== 'deleted',
  );
  const phases = speaking.map(phaseOf);
  return {
    name: name || undefined,
    health: worstHealth(speaking.map(({ health }) => health)),
    objectCount: shares.reduce((sum, { objectCount }) => sum + objectCount, 0),
    clusters: [
      ...new Map(shares.map(({ cluster }) => [cluster.name, cluster])).values(),
    ],
    deletion: phases.every(phase => phase === 'deleted')
      ? 'deleted'
      : (['blocked', 'deleting'] as const).find(phase =>
          phases.includes(phase),
        ),
    isOnTrial:
      (holding.length > 0 && holding.every(({ trial }) => trial?.whole)) ||
      undefined,
  };
}

/** In the configured order, with what is in none last. Nothing for an entity that is in none at all. */
export function sumUpEnvironments(
  clusters: readonly ClusterPart[],
  configured: readonly Environment[],
): EnvironmentHealth[] | undefined {
  if (configured.length === 0) return undefined;
  const byName = Map.groupBy(
    clusters.flatMap(one => sharesOf(one, configured)),
    ({ name }) => name,
  );
  const all = [...configured.map(({ name }) => name), ''].flatMap(name => {
    const shares = byName.get(name);
    return shares ? sumUp(name, shares) : [];
  });
  return all.some(({ name }) => name) ? all : undefined;
}

/** Its health, environments and findings in the wanted ones alone. Where it is in none of them, its health is `unknown`. */
export function inEnvironments<F extends { environments?: string[] }>(
  {
    environments = [],
    findings,
  }: { environments?: EnvironmentHealth[]; findings: readonly F[] },
  wanted: readonly string[],
): { health: Health; environments: EnvironmentHealth[]; findings: F[] } {
  const chosen = environments.filter(({ name = '' }) => wanted.includes(name));
  const living = chosen.filter(({ deletion }) => deletion !== 'deleted');
  return {
    health: worstHealth(
      (living.length > 0 ? living : chosen).map(({ health }) => health),
    ),
    environments: chosen,
    findings: findings.filter(finding => isInAny(finding, wanted)),
  };
}

/** With none wanted, all are. */
export function isInAny(
  { environments }: { environments?: readonly string[] },
  wanted: readonly string[] | undefined,
): boolean {
  return (
    !wanted?.length ||
    Boolean(environments?.some(name => wanted.includes(name)))
  );
}
