import { need } from '../../access/needs';
import { named, titled } from '../../cluster/kinds/named';
import { CSIDriver } from '../../cluster/kinds/storage/CSIDriver';
import {
  driverOf,
  PersistentVolume,
} from '../../cluster/kinds/storage/PersistentVolume';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import { dataRecordFor } from '../../cluster/retainedDataIn';
import { retentionOf } from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { code, listed } from '../../model/util/wording';
import { describeData, namedByOrigin } from '../data/describeData';
import { requireRetained } from '../data/requireRetained';
import { unreserveVolume } from '../data/reservation';
import type { Draft } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { listRefs } from '../draft/listRefs';
import { waitUntilGone } from '../draft/waitSteps';
import type { PlannableAction } from './ActionDefinition';

/** Deleting the object would only lose track of the disk. Its provisioner has to destroy it, and removes the object last. */
function requireProvisioner(draft: Draft, volume: PersistentVolume): void {
  const { graph } = draft;
  const provisioner = volume.annotations['pv.kubernetes.io/provisioned-by'];
  if (!provisioner || provisioner === 'kubernetes.io/no-provisioner') {
    draft.block(
      'cannot-destroy',
      `${titled(
        volume,
      )} was not made by a provisioner, so nothing in the cluster can destroy its storage. Erase it where it lives.`,
      volume,
    );
  } else if (draft.requireRead(StorageClass) && draft.requireRead(CSIDriver)) {
    const isInstalled =
      graph.get(CSIDriver, undefined, driverOf(volume)) ??
      graph.get(CSIDriver, undefined, provisioner) ??
      graph
        .list(StorageClass)
        .find(({ spec }) => spec.provisioner === provisioner);
    if (!isInstalled)
      draft.block(
        'cannot-destroy',
        `The provisioner ${code(provisioner)} of ${named(
          volume,
        )} has no driver or storage class here any more, so nothing would destroy its storage.`,
        volume,
      );
  }
}

/** A volume is reclaimed only from Released, so a reservation has to end in the same patch. */
function reclaim(volume: PersistentVolume): PatchOperation[] {
  return [
    ...(volume.spec.claimRef?.uid ? [] : [unreserveVolume(volume)]),
    { op: 'add', path: '/spec/persistentVolumeReclaimPolicy', value: 'Delete' },
  ];
}

function plan(draft: Draft, object: ClusterObject): void {
  const tests = requireRetained(draft, object);
  if (PersistentVolume.is(object)) requireProvisioner(draft, object);
  const { origin, reservedFor } = retentionOf(object) ?? {};
  const secrets = draft.request.keptSecrets ?? [];
  if (reservedFor)
    draft.warn(
      'reserved',
      `${titled(object)} is reserved for ${code(
        `${reservedFor.namespace}/${reservedFor.name}`,
      )}, which would start empty.`,
      object,
    );

  draft.effects.remove(object, true);
  draft.effects.destroyed.add(object);
  draft.volumes.push({
    ...describeData(draft, object),
    fate: 'destroyed',
    note: `${
      origin
        ? `The data of ${code(`${origin.namespace}/${origin.name}`)}`
        : 'Its data'
    } is destroyed for good${
      secrets.length > 0
        ? `, with the kept copy of ${listed(
            secrets.map(({ name }) => `Secret ${code(name)}`),
          )}`
        : ''
    }.`,
  });
  draft.steps.push(
    {
      verb: 'patch',
      ref: toRef(object),
      why: `Have ${namedByOrigin(object)} destroyed.`,
      patch: [
        ...tests,
        ...(PersistentVolume.is(object)
          ? reclaim(object)
          : dataRecordFor(object, draft.context)?.purge ?? []),
      ],
      purpose: 'destroy',
      optional: true,
    },
    waitUntilGone(
      object,
      [object],
      `Wait until the storage is destroyed, after which ${named(object)} goes.`,
    ),
  );
}

export const purgeData: PlannableAction = {
  effect: 'delete',
  scope: 'data',
  destroysData: true,
  access: {
    sees: 'claims',
    needs: [...need('patch', [PersistentVolume])],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Destroy data', title: 'Destroy the data of' },
  plan: forOneTarget(kindOfTarget, plan),
  describeSuccess: ({ removes }, [request]) => [
    request.state === 'done'
      ? `${listRefs(removes)} has gone, and its data is destroyed.`
      : `Something else removed ${listRefs(
          removes,
        )} first, so its storage may still exist.`,
  ],
};
