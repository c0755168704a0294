import { isDeepStrictEqual } from 'node:util';
import type { MemoryCluster } from '../MemoryCluster';
import {
  claimKeysOf,
  condition,
  copyOf,
  inNamespace,
  isTerminating,
  keyOf,
  labelled,
  manifest,
  ownedBy,
  timestamp,
} from '../objects';

const JOB_SECONDS = 1;

function podOf(cluster: MemoryCluster, owner) {
  return cluster.dependentsOf(owner).find(({ kind }) => kind === 'Pod');
}

function createPod(cluster: MemoryCluster, owner, name: string, ...changes) {
  return cluster.create(
    manifest('Pod', name, inNamespace(owner.metadata.namespace)),
    owner.spec.template,
    ownedBy(owner),
    { status: { phase: 'Pending' } },
    ...changes,
  );
}

/** Under `whenDeleted: Delete` the set owns its claims, and the garbage collector does the rest. */
function templateVolumesOf(cluster: MemoryCluster, set) {
  const { name, namespace } = set.metadata;
  const ownsClaims =
    set.spec.persistentVolumeClaimRetentionPolicy?.whenDeleted === 'Delete';
  return (set.spec.volumeClaimTemplates ?? []).map(({ metadata, spec }) => {
    const claimName = `${metadata.name}-${name}-0`;
    cluster.apply(
      manifest('PersistentVolumeClaim', claimName, inNamespace(namespace), {
        spec,
      }),
      ownsClaims ? ownedBy(set) : {},
    );
    return { name: metadata.name, persistentVolumeClaim: { claimName } };
  });
}

const HASH = 'controller-revision-hash';

/** The name of the revision that holds a StatefulSet's template, which it makes the newest. */
function revisionOf(cluster: MemoryCluster, set): string {
  const { template } = set.spec;
  const all = cluster
    .dependentsOf(set)
    .filter(({ kind }) => kind === 'ControllerRevision');
  const newest = Math.max(0, ...all.map(({ revision }) => revision));
  const known = all.find(({ data }) =>
    isDeepStrictEqual(data.spec.template, template),
  );
  if (known && known.revision < newest)
    cluster.update(known, { revision: newest + 1 });
  const name = known?.metadata.name ?? `${set.metadata.name}-r${newest + 1}`;
  if (!known)
    cluster.create(
      manifest('ControllerRevision', name, inNamespace(set.metadata.namespace)),
      ownedBy(set),
      { revision: newest + 1, data: { spec: { template: copyOf(template) } } },
    );
  return name;
}

/** Each has one pod, which it owns directly and replaces when its volumes change. A StatefulSet replaces a ready pod of another revision too. */
export function runWorkloads(cluster: MemoryCluster) {
  for (const workload of [
    ...cluster.list('Deployment'),
    ...cluster.list('StatefulSet'),
  ]) {
    if (isTerminating(workload)) continue;
    const { name, generation } = workload.metadata;
    const volumes = [
      ...(workload.spec.template.spec.volumes ?? []),
      ...templateVolumesOf(cluster, workload),
    ];
    const pod = podOf(cluster, workload);
    const revision =
      workload.kind === 'StatefulSet' && revisionOf(cluster, workload);
    const isOld =
      revision &&
      pod?.status.phase === 'Running' &&
      pod.metadata.labels[HASH] !== revision;
    const { replicas } = workload.spec;
    if (!pod && replicas > 0)
      createPod(
        cluster,
        workload,
        `${name}-0`,
        { spec: { volumes } },
        revision ? labelled({ [HASH]: revision }) : {},
      );
    else if (
      pod &&
      (isOld ||
        replicas === 0 ||
        JSON.stringify(pod.spec.volumes) !== JSON.stringify(volumes))
    )
      cluster.delete(pod);
    const ready = Number(pod?.status.phase === 'Running');
    if (
      workload.status?.readyReplicas !== ready ||
      workload.status.observedGeneration !== generation
    )
      cluster.update(workload, {
        status: {
          observedGeneration: generation,
          replicas,
          updatedReplicas: replicas,
          readyReplicas: ready,
          availableReplicas: ready,
        },
      });
  }
}

export function runJobs(cluster: MemoryCluster) {
  for (const job of cluster.list('Job')) {
    if (isTerminating(job) || job.status?.succeeded) continue;
    const { name, namespace, uid, ownerReferences } = job.metadata;
    const pod = podOf(cluster, job);
    if (
      !pod &&
      createPod(cluster, job, `${name}-${uid}`, labelled({ 'job-name': name }))
    ) {
      cluster.jobRuns.push(
        keyOf(
          ownerReferences?.length ? { ...ownerReferences[0], namespace } : job,
        ),
      );
      cluster.update(job, { status: { startTime: timestamp(), active: 1 } });
    } else if (
      pod?.status.phase === 'Running' &&
      cluster.hasWaited(pod, 'work', JOB_SECONDS)
    ) {
      const terminated = {
        exitCode: 0,
        reason: 'Completed',
        finishedAt: timestamp(),
      };
      cluster.update(pod, {
        status: {
          phase: 'Succeeded',
          conditions: [condition('Ready', 'False')],
          containerStatuses: [{ name: 'main', state: { terminated } }],
        },
      });
      cluster.update(job, {
        status: {
          active: undefined,
          succeeded: 1,
          completionTime: timestamp(),
          conditions: [condition('Complete', 'True')],
        },
      });
    }
  }
}

/** A pod starts once all its claims are bound, unless its image is tagged `missing`. */
export function runPods(cluster: MemoryCluster) {
  const isUsable = claim =>
    claim?.status?.phase === 'Bound' && !isTerminating(claim);
  for (const pod of cluster.list('Pod')) {
    if (
      pod.status.phase !== 'Pending' ||
      pod.spec.containers[0].image.endsWith(':missing') ||
      !claimKeysOf(pod).every(key => isUsable(cluster.get(key)))
    )
      continue;
    cluster.update(pod, {
      spec: { nodeName: 'node-1' },
      status: {
        phase: 'Running',
        conditions: [condition('Ready', 'True')],
        containerStatuses: [
          {
            name: 'main',
            ready: true,
            state: { running: { startedAt: timestamp() } },
          },
        ],
      },
    });
  }
}
