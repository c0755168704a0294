import { job, kinds, podScript, waitFor } from 'reconciliation-health-lab';

export const OWNERS = 'reconciliation-health/owners';
export const PROTECT = 'reconciliation-health/protect';

export function ownedNamespace(name, owners = 'group:default/team-a') {
  return {
    ...kinds.namespace,
    metadata: { name, annotations: { [OWNERS]: owners } },
  };
}

export function annotate(lab, ref, annotations) {
  return lab.patch(ref, { metadata: { annotations } });
}

export function targetOf({ kind, namespace, name }) {
  return { kind, namespace, name };
}

export function mounting(claimName) {
  return {
    container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
    pod: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] },
  };
}

export function claim(namespace, name, spec = {}) {
  return {
    ...kinds.claim,
    metadata: {
      namespace,
      name,
      labels: { 'backstage.io/kubernetes-id': namespace },
    },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
      ...spec,
    },
  };
}

/**
 * The scheduler can retry a waiting pod before its own cache has the claim's binding. It then parks that pod for five
 * minutes. A pod that is made after the binding does not wait in the first place.
 */
async function whenClaimsAreBound(lab, namespace, { volumes = [] }) {
  for (const { persistentVolumeClaim } of volumes) {
    if (!persistentVolumeClaim) continue;
    const name = persistentVolumeClaim.claimName;
    const ref = { ...kinds.claim, namespace, name };
    await waitFor(
      `claim ${name} to be bound`,
      async () => (await lab.get(ref)).status.phase === 'Bound',
    );
  }
}

/** Runs a Job to its end, and gives its ref. */
export async function finishedJob(
  lab,
  namespace,
  name,
  { script = {}, metadata = {}, ...options } = {},
) {
  const manifest = job(namespace, name, {
    ...options,
    annotations: podScript(script),
  });
  await whenClaimsAreBound(lab, namespace, manifest.spec.template.spec);
  await lab.apply({
    ...manifest,
    metadata: { ...manifest.metadata, ...metadata },
  });
  const ref = { ...kinds.job, namespace, name };
  const hasEnded = async () => {
    const { status } = await lab.get(ref);
    if (
      status.conditions?.some(({ type }) =>
        ['Complete', 'Failed'].includes(type),
      )
    )
      return true;
    const pods = await lab.list({
      ...kinds.pod,
      namespace,
      labelSelector: `job-name=${name}`,
    });
    throw new Error(
      `its pods say ${JSON.stringify(pods.map(pod => pod.status))}`,
    );
  };
  await waitFor(`${name} to end`, hasEnded, 60_000);
  return ref;
}

/** A claim that is being deleted, and that the pod of a finished Job holds. */
export async function heldClaim(lab, namespace, name, script = {}) {
  const ref = { ...kinds.claim, namespace, name };
  await lab.apply(claim(namespace, name));
  await finishedJob(lab, namespace, `${name}-writer`, {
    ...mounting(name),
    script,
  });
  const volume = {
    ...kinds.volume,
    name: (await lab.get(ref)).spec.volumeName,
  };
  await lab.delete(ref);
  return { ref, volume };
}
