import {
  annotated,
  changed,
  crashing,
  deployment,
  minutesAgo,
  ofEntity,
  ownedBy,
  pod,
  replicaSet,
} from './objects';
import { createdAgo } from './plainReleases';

/** A ReplicaSet of the Deployment, without pods. `template` is merged into its pod template. */
export function revisionOf(owner, number, image, template = {}, ...changes) {
  return replicaSet(
    `${owner.metadata.name}-${number}`,
    ownedBy(owner),
    annotated({ 'deployment.kubernetes.io/revision': `${number}` }),
    createdAgo(50 - number),
    {
      spec: {
        replicas: 0,
        template: { spec: { containers: [{ name: 'main', image }] } },
      },
      status: { replicas: 0, readyReplicas: 0, availableReplicas: 0 },
    },
    { spec: { template } },
    ...changes,
  );
}

/** The ReplicaSet with one pod. */
export function withPod(set, ...changes) {
  return [
    changed(set, { spec: { replicas: 1 } }),
    pod(
      `${set.metadata.name}-a`,
      ownedBy(set),
      { spec: set.spec.template.spec },
      ...changes,
    ),
  ];
}

/** Revision 1 serves, and revision 2 crashes. The Deployment comes first. */
export function badRollout(...changes) {
  const web = deployment('web', ofEntity('shop'), ...changes);
  return [
    web,
    ...withPod(revisionOf(web, 1, 'app:1')),
    ...withPod(revisionOf(web, 2, 'app:2'), crashing()),
  ];
}

export const COMMIT_A = 'a'.repeat(40);
export const COMMIT_B = 'b'.repeat(40);
export const COMMIT_C = 'c'.repeat(40);

export const REPOSITORY = 'https://github.com/example/shop.git';

/** An entry of an Application's history. */
export function syncedAgo(minutes, id, revision, source = {}) {
  return {
    id,
    revision,
    deployStartedAt: minutesAgo(minutes + 0.1),
    deployedAt: minutesAgo(minutes - 0.1),
    source: { repoURL: REPOSITORY, ...source },
  };
}
