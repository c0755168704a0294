import { mkdirSync, rmSync } from 'node:fs';
import { ignoreStatus } from '../../kube/KubeError';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';

type Claim = KubeObject<{
  storageClassName: string;
  volumeName?: string;
  volumeMode?: string;
  accessModes: string[];
  resources: { requests: { storage: string } };
}>;
type Volume = KubeObject<
  { persistentVolumeReclaimPolicy: string },
  { phase?: string }
>;

const driverSuffix = '.lab.reconciliation-health.dev';
const requestedDriver = 'volume.kubernetes.io/storage-provisioner';
const provisionedBy = 'pv.kubernetes.io/provisioned-by';

/** Plays the external provisioner of every CSI driver whose name ends in the lab's domain. */
export async function startVolumes(context: StandInContext): Promise<void> {
  await context.client.apply({
    ...kinds.storageClass,
    metadata: {
      name: 'standard',
      annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' },
    },
    provisioner: `disk${driverSuffix}`,
    reclaimPolicy: 'Delete',
  });
  const isOurs = ({ metadata }: Claim | Volume, annotation: string) =>
    metadata.annotations?.[annotation]?.endsWith(driverSuffix) ?? false;

  runController<Claim>(context, {
    kind: kinds.claim,
    wants: claim =>
      isOurs(claim, requestedDriver) &&
      !claim.spec?.volumeName &&
      !claim.metadata.deletionTimestamp,
    reconcile: claim => provision(context, claim),
  });
  runController<Volume>(context, {
    kind: kinds.volume,
    wants: volume =>
      isOurs(volume, provisionedBy) &&
      volume.status?.phase === 'Released' &&
      volume.spec?.persistentVolumeReclaimPolicy === 'Delete',
    reconcile: volume => reclaim(context, volume),
  });
}

async function provision(
  { client, paths }: StandInContext,
  claim: Claim,
): Promise<void> {
  if (!claim.spec) return;
  const { storageClassName, accessModes, volumeMode, resources } = claim.spec;
  const storageClass = await client.get({
    ...kinds.storageClass,
    name: storageClassName,
  });
  if (!storageClass)
    throw new Error(`StorageClass ${storageClassName} does not exist`);
  const name = `pvc-${claim.metadata.uid}`;
  const driver = String(storageClass.provisioner);
  mkdirSync(paths.volume(name), { recursive: true });
  await client
    .create({
      ...kinds.volume,
      metadata: { name, annotations: { [provisionedBy]: driver } },
      spec: {
        storageClassName,
        accessModes,
        volumeMode,
        capacity: { storage: resources.requests.storage },
        persistentVolumeReclaimPolicy: storageClass.reclaimPolicy,
        claimRef: {
          ...refOf(claim),
          uid: claim.metadata.uid,
          resourceVersion: claim.metadata.resourceVersion,
        },
        csi: { driver, volumeHandle: name },
      },
    })
    .catch(ignoreStatus(409));
}

/** The data goes first, as with a real driver: once the volume is seen to be gone, so is its data. */
async function reclaim(
  { client, paths }: StandInContext,
  volume: Volume,
): Promise<void> {
  rmSync(paths.volume(volume.metadata.name), { recursive: true, force: true });
  await client.delete(refOf(volume), {
    preconditions: { uid: volume.metadata.uid },
  });
}
