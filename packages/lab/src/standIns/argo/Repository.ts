import type { KubeObject } from '../../kube/types';
import type { StandInContext } from '../runtime/StandInContext';
import type { Application } from './types';

export type Rendered =
  | { revision: string; objects: KubeObject[]; error?: undefined }
  | { revision?: undefined; objects?: undefined; error: string };

const failuresBeforeCaching = 3;

/** Plays the repo server, which remembers how often a revision has failed. */
export class Repository {
  private readonly failures = new Map<string, number>();

  constructor(private readonly git: StandInContext['git']) {}

  /** `refresh` is set where Argo CD would ask for the manifests anew. */
  render(
    app: Application,
    {
      revision = this.git.revision(),
      refresh,
    }: { revision?: string; refresh?: string } = {},
  ): Rendered {
    const { repoURL, path = '.' } = app.spec.source ?? {};
    const failed = (cause: string) => ({
      error: `failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = ${cause}`,
    });
    if (repoURL !== this.git.url)
      return failed('failed to list refs: repository not found');
    const objects = this.git.read(path, revision);
    if (objects) return { revision, objects };
    const key = `${revision}:${path}`;
    const earlier = refresh === 'hard' ? 0 : this.failures.get(key) ?? 0;
    const count = earlier + Number(!!refresh || earlier === 0);
    this.failures.set(key, count);
    const prefix =
      count > failuresBeforeCaching
        ? 'Manifest generation error (cached): '
        : '';
    return failed(`${prefix}${path}: app path does not exist`);
  }
}
