import { GitStore } from '../../git/GitStore';
import { KubeClient } from '../../kube/KubeClient';
import type { AnyObject, Connection, Kind, KubeObject } from '../../kube/types';
import { writeKubeconfig } from '../../kube/writeKubeconfig';
import type { LabTools } from '../../tools/provideLabTools';
import { labPaths } from '../../util/paths';
import { sha256 } from '../../util/sha256';
import { Informer } from './Informer';

/** What the stand-ins share. */
export class StandInContext {
  readonly paths;
  readonly git;
  readonly helmBinary;
  private readonly informers = new Map<string, unknown>();
  private readonly remotes = new Map<string, StandInContext>();

  constructor(
    readonly client: KubeClient,
    private readonly dir: string,
    private readonly tools: LabTools,
    /** The path of a kubeconfig for what `client` reaches. */
    readonly kubeconfig = labPaths(dir).kubeconfig('admin'),
  ) {
    this.paths = labPaths(dir);
    this.git = new GitStore(this.paths.git, tools.git);
    this.helmBinary = tools.helm;
  }

  /** The same lab, with the client, informers and kubeconfig of another cluster. Only loopback can be reached. */
  remote(connection: Connection): StandInContext {
    const { url, caData, token } = connection;
    if (!/^https:\/\/127\.0\.0\.1:\d+$/.test(url))
      throw new Error(`${url} is not a cluster of the lab`);
    const key = sha256(`${url} ${caData} ${token}`);
    const remote =
      this.remotes.get(key) ??
      new StandInContext(
        new KubeClient(connection),
        this.dir,
        this.tools,
        writeKubeconfig(this.paths.kubeconfig(`remote-${key}`), connection),
      );
    this.remotes.set(key, remote);
    return remote;
  }

  informer<T extends AnyObject = KubeObject>({
    apiVersion,
    kind,
  }: Kind): Informer<T> {
    const key = `${apiVersion}/${kind}`;
    if (!this.informers.has(key))
      this.informers.set(
        key,
        new Informer<T>(this.client, { apiVersion, kind }),
      );
    return this.informers.get(key) as Informer<T>;
  }
}
