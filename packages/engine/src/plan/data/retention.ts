import { named } from '../../cluster/kinds/named';
import type { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import type { DraftPatch } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import { markPatch, type Marks } from './markPatch';

export function isRetained(volume: PersistentVolume): boolean {
  return volume.spec.persistentVolumeReclaimPolicy === 'Retain';
}

export function testBinding(volume: PersistentVolume): PatchOperation[] {
  const uid = volume.spec.claimRef?.uid;
  return [
    testIdentity(volume),
    ...(uid
      ? [{ op: 'test' as const, path: '/spec/claimRef/uid', value: uid }]
      : []),
  ];
}

export function retainStep(
  volume: PersistentVolume,
  claim: PersistentVolumeClaim,
  marks: Marks,
): DraftPatch {
  return {
    verb: 'patch',
    purpose: 'retain',
    ref: toRef(volume),
    why: `Set ${named(
      volume,
    )} to Retain and mark whose it is, so that the data outlives ${named(
      claim,
    )}.`,
    patch: [
      ...testBinding(volume),
      {
        op: 'add',
        path: '/spec/persistentVolumeReclaimPolicy',
        value: 'Retain',
      },
      ...markPatch(claim, marks),
    ],
  };
}
