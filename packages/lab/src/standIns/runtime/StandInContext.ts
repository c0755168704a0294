import { GitStore } from '../../git/GitStore';
import type { KubeClient } from '../../kube/KubeClient';
import type { AnyObject, Kind, KubeObject } from '../../kube/types';
import { labPaths } from '../../util/paths';
import { Informer } from './Informer';

/** What the stand-ins share. */
export class StandInContext {
  readonly paths;
  readonly git;
  private readonly informers = new Map<string, unknown>();

  constructor(
    readonly client: KubeClient,
    dir: string,
    readonly helmBinary: string,
  ) {
    this.paths = labPaths(dir);
    this.git = new GitStore(this.paths.git);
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
