import type { KubeObject } from '../../kube/types';
import type { StandInContext } from '../runtime/StandInContext';
import type { Application } from './types';

export type Rendered =
  | { revision: string; objects: KubeObject[]; error?: undefined }
  | { revision?: undefined; objects?: undefined; error: string };

const failuresBeforeCaching = 3;

/** Plays the repo server, which remembers what each revision gave, failures included. */
export class Repository {
  private readonly rendered = new Map<string, KubeObject[]>();
  private readonly failures = new Map<string, number>();

  constructor(private readonly git: StandInContext['git']) {}

  /** `refresh` is set where Argo CD would ask for the manifests anew. */
  latest(app: Application, refresh?: string): Rendered {
    const { repoURL, path = '.' } = app.spec.source ?? {};
    const failed = (cause: string) => ({
      error: `failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = ${cause}`,
    });
    if (repoURL !== this.git.url)
      return failed('failed to list refs: repository not found');
    const revision = this.git.revision();
    const key = `${revision}:${path}`;
    const objects = this.rendered.get(key) ?? this.git.read(path);
    if (this.git.revision() !== revision) return this.latest(app, refresh);
    if (objects) {
      this.rendered.set(key, objects);
      return { revision, objects };
    }
    const earlier = refresh === 'hard' ? 0 : this.failures.get(key) ?? 0;
    const count = earlier + Number(!!refresh || earlier === 0);
    this.failures.set(key, count);
    const prefix =
      count > failuresBeforeCaching
        ? 'Manifest generation error (cached): '
        : '';
    return failed(`${prefix}${path}: app path does not exist`);
  }

  /** A sync stays on the revision that it began with. */
  at(app: Application, revision = ''): Rendered {
    const objects = this.rendered.get(
      `${revision}:${app.spec.source?.path ?? '.'}`,
    );
    return objects ? { revision, objects } : this.latest(app);
  }
}
