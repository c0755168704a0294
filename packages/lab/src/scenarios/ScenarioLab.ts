import type { GitStore } from '../git/GitStore';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject, Manifests, ObjectRef } from '../kube/types';
import type { StandInName } from '../standIns/standInNames';
import type { waitFor } from '../util/waitFor';

/** What a scenario needs of a running lab. */
export interface ScenarioLab
  extends Pick<KubeClient, 'get' | 'list' | 'delete'> {
  readonly without: readonly StandInName[];
  readonly git: GitStore;
  readonly waitFor: typeof waitFor;
  apply(manifests: Manifests): Promise<KubeObject[]>;
  patch(
    ref: ObjectRef,
    mergePatch: object,
    subresource?: 'status',
  ): Promise<KubeObject>;
  storeDirectory(storeName: string): string;
}
