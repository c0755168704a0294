import type {
  ClusterClient,
  RawObject,
} from 'backstage-plugin-reconciliation-health-node';
import type {
  ClusterObject,
  GroupKind,
  PatchOperation,
  Ref,
} from 'reconciliation-health-engine';
import type { ActionCluster } from '../../../clusters/ActionClusters';
import { inCluster } from '../../planning/objectsIn';

type Place = Pick<Ref, 'cluster'>;
type OptionsOf<M extends 'create' | 'delete' | 'logTail'> = Parameters<
  ClusterClient[M]
>[M extends 'logTail' ? 2 : 1];

/** A `ClusterClient` takes only refs of its own cluster. */
function local({ cluster: _cluster, ...ref }: Ref): Ref {
  return ref;
}

/** An operation's only way to its clusters' objects. Each request goes to the cluster of its ref, and what is found says where it is. */
export class RoutingClient {
  constructor(
    private readonly clusters: {
      open(cluster: string | undefined): Promise<ActionCluster>;
      /** Beside the operation's own. Elsewhere it holds no lock, and only looks. */
      writable: readonly string[];
    },
  ) {}

  async get(ref: Ref): Promise<RawObject | undefined> {
    return (await this.clientOf(ref)).get(local(ref));
  }

  async getSlim(refs: readonly Ref[]): Promise<ClusterObject[]> {
    const clusters = new Set(refs.map(({ cluster }) => cluster));
    const found = await Promise.all(
      [...clusters].map(async cluster => {
        const client = await this.clientOf({ cluster });
        const objects = await client.getSlim(
          refs.filter(ref => ref.cluster === cluster).map(local),
        );
        return objects.map(object => inCluster(object, cluster));
      }),
    );
    return found.flat();
  }

  /** The objects of a kind with these labels, in the namespace of `beside`, or anywhere if that has none. */
  async listBeside(
    { cluster, namespace }: Ref,
    kind: GroupKind,
    labelSelector = '',
  ): Promise<ClusterObject[]> {
    const found = await (
      await this.clientOf({ cluster })
    ).listSlim({ ...kind, namespace }, { labelSelector });
    return found.map(object => inCluster(object, cluster));
  }

  /** The pods that carry a Job's name, whoever owns them. */
  podsOfJob(job: Ref): Promise<ClusterObject[]> {
    return this.listBeside(
      job,
      { group: '', kind: 'Pod' },
      `job-name=${job.name}`,
    );
  }

  async patch(ref: Ref, operations: readonly PatchOperation[]) {
    return (await this.writerOf(ref)).patch(local(ref), operations);
  }

  async delete(ref: Ref, options: OptionsOf<'delete'>) {
    return (await this.writerOf(ref)).delete(local(ref), options);
  }

  async evict(pod: Ref) {
    return (await this.writerOf(pod)).evict(local(pod));
  }

  async create(beside: Place, raw: RawObject, options?: OptionsOf<'create'>) {
    return (await this.writerOf(beside)).create(raw, options);
  }

  async logTail(pod: Ref, container: string, limits: OptionsOf<'logTail'>) {
    return (await this.clientOf(pod)).logTail(local(pod), container, limits);
  }

  private async writerOf({ cluster }: Place): Promise<ClusterClient> {
    if (cluster && !this.clusters.writable.includes(cluster))
      throw new Error(
        `The operation was not confirmed for cluster ${cluster}.`,
      );
    return this.clientOf({ cluster });
  }

  private async clientOf({ cluster }: Place): Promise<ClusterClient> {
    return (await this.clusters.open(cluster)).client;
  }
}
