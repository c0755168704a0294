import {
  argoSecretTypeLabel,
  readArgoClusterSecret,
} from '../../kube/clusterSecrets';
import { kinds } from '../../kube/kinds';
import type { Kind, KubeObject } from '../../kube/types';
import type { Informer } from '../runtime/Informer';
import type { StandInContext } from '../runtime/StandInContext';
import { argoNamespace, localServer } from './conventions';
import type { Application } from './types';

type Listener = (object: KubeObject) => void;

/** A cluster that Applications deploy to, with every object of the kinds that they have used there. */
export class Destination {
  readonly client;
  private readonly followed = new Set<Informer<KubeObject>>();

  constructor(
    private readonly context: StandInContext,
    private readonly listener: Listener,
  ) {
    this.client = context.client;
  }

  follow(kind: Kind): void {
    const informer = this.context.informer(kind);
    if (this.followed.has(informer)) return;
    this.followed.add(informer);
    informer.onChange(this.listener);
  }

  /** May be a moment behind the cluster. */
  known(): KubeObject[] {
    return [...this.followed].flatMap(informer => informer.all());
  }
}

/** Finds an Application's cluster: the lab itself, or one that a cluster Secret registers. */
export class Destinations {
  private readonly inUse = new Map<StandInContext, Destination>();

  constructor(
    private readonly context: StandInContext,
    private readonly listener: Listener,
  ) {}

  /** Gives the error's text for a cluster that is not registered. */
  async of(app: Application): Promise<Destination | string> {
    const { server, name } = app.spec.destination;
    if (server && name)
      return `application destination can't have both name and server defined: ${name} ${server}`;
    if (server === localServer) return this.in(this.context);
    const secrets = await this.context.client.list({
      ...kinds.secret,
      namespace: argoNamespace,
      labelSelector: `${argoSecretTypeLabel}=cluster`,
    });
    const clusters = secrets.map(readArgoClusterSecret);
    // A Secret for the local server renames it.
    const local = clusters.find(one => one.connection.url === localServer);
    if (name === (local?.name ?? 'in-cluster')) return this.in(this.context);
    const cluster = clusters.find(one =>
      server ? one.connection.url === server : one.name === name,
    );
    if (cluster) return this.in(this.context.remote(cluster.connection));
    return server
      ? `error getting cluster by server "${server}": rpc error: code = NotFound desc = cluster "${server}" not found`
      : `error getting cluster by name "${name}": there are no clusters with this name: ${name}`;
  }

  private in(context: StandInContext): Destination {
    const destination =
      this.inUse.get(context) ?? new Destination(context, this.listener);
    this.inUse.set(context, destination);
    return destination;
  }
}
