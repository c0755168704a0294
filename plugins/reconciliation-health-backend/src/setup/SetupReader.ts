import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import type { SetupOverview } from 'backstage-plugin-reconciliation-health-common';
import { examineCluster } from 'backstage-plugin-reconciliation-health-node';
import {
  type ClusterFacts,
  type ClusterSetup,
  type CredentialSource,
  type Examination,
  judgeCatalog,
  judgeClusterList,
  judgeSetup,
  kindsAmong,
} from 'reconciliation-health-engine';
import type { ActionClusters } from '../clusters/ActionClusters';
import type { ReadOnlyClusters } from '../clusters/ReadOnlyClusters';
import type { DirectAccess } from '../config/Settings';
import { ClusterStore } from '../database/ClusterStore';
import type { PluginContext } from '../health/PluginContext';
import type { OverviewIndex } from '../overview/OverviewIndex';
import { annotatedEntity, entityStanding } from './entityStanding';
import { obstacleTo } from './obstacleTo';

export interface SetupServices
  extends Pick<PluginContext, 'db' | 'filter' | 'settings'> {
  actionClusters: ActionClusters;
  index: OverviewIndex;
  readOnlyClusters: ReadOnlyClusters;
}

function sourceOf(
  access: DirectAccess | undefined,
  key: string,
): CredentialSource | undefined {
  if (!access) return undefined;
  if ('kubeconfig' in access) return { type: 'kubeconfig', key };
  return { type: 'url' in access ? 'token' : 'in-cluster', key };
}

/** Gathers what the engine needs to judge the set-up. Entities are named and counted only for those who may see them. */
export class SetupReader {
  /** By cluster. Callers who ask at the same time share the requests. */
  private readonly underWay = new Map<string, Promise<Examination>>();

  constructor(private readonly services: SetupServices) {}

  async overview(credentials: BackstageCredentials): Promise<SetupOverview> {
    const { clusters, isListed, visible } = await this.read(credentials);
    const scanned = clusters.map(({ name }) => name);
    const actedOn = this.services.settings.actions.clusters.keys();
    return {
      clusterNames: [...new Set([...scanned, ...actedOn])].sort(),
      clusters: judgeClusterList(scanned.length, isListed),
      catalog: judgeCatalog(
        visible.map(row => entityStanding(row, isListed)),
        scanned,
      ),
    };
  }

  async cluster(
    name: string,
    credentials: BackstageCredentials,
  ): Promise<ClusterSetup> {
    const { clusters: configured, actions } = this.services.settings;
    const stored = await this.read(credentials);
    const cluster = stored.clusters.find(one => one.name === name);
    if (!cluster && !actions.clusters.has(name))
      throw new NotFoundError(`There is no cluster ${name}.`);

    const obstacle = obstacleTo(cluster, stored.isListed);
    const entry = (list: string, names: Iterable<string>) =>
      `reconciliationHealth.${list}[${[...names].indexOf(name)}]`;
    const { direct, namespaces } = configured.get(name) ?? {};
    const { observedAt, error, notChecked = [] } = cluster ?? {};
    const facts: ClusterFacts = {
      name,
      obstacle,
      namespaces: namespaces?.length ? namespaces : undefined,
      readerSource: sourceOf(direct, entry('clusters', configured.keys())) ?? {
        type: 'kubernetes-plugin',
      },
      actorSource: sourceOf(
        actions.clusters.get(name),
        entry('actions.clusters', actions.clusters.keys()),
      ),
      scan: {
        observedAt:
          observedAt === undefined
            ? undefined
            : new Date(observedAt).toISOString(),
        isStale: !cluster || stored.staleClusters.has(name),
        error,
      },
      unread: notChecked,
      hasEncryptionKey: Boolean(actions.encryptionKey),
      catalog: {
        // Of hidden entities too, or their objects would be listed as labelled for none.
        entities: stored.rows.map(annotatedEntity),
        matched:
          observedAt === undefined
            ? undefined
            : stored.visible.filter(row => row.search.foundIn.includes(name))
                .length,
      },
    };
    return judgeSetup({ ...facts, ...(await this.examine(facts)) });
  }

  private async read(credentials: BackstageCredentials) {
    const { db, filter, index } = this.services;
    const isListed = await new ClusterStore(db).isComplete();
    const snapshot = await index.read();
    const { rows } = await filter.rows(credentials, snapshot.rows);
    const visible = rows.toSorted((a, b) =>
      a.entity.ref.localeCompare(b.entity.ref),
    );
    return { ...snapshot, isListed, visible };
  }

  private examine(facts: ClusterFacts): Promise<Examination> {
    const { actionClusters, readOnlyClusters, settings } = this.services;
    const { name, obstacle, actorSource, namespaces, unread } = facts;
    const from = (pool: ActionClusters | ReadOnlyClusters) => async () =>
      (await pool.get(name)).connection;
    const examination =
      this.underWay.get(name) ??
      examineCluster({
        reader: obstacle ? undefined : from(readOnlyClusters),
        actor: actorSource && from(actionClusters),
        namespaces,
        extraKinds: [...settings.kinds, ...kindsAmong(unread)],
      }).finally(() => this.underWay.delete(name));
    this.underWay.set(name, examination);
    return examination;
  }
}
