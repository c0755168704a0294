import { named } from '../../cluster/kinds/named';
import type { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { code } from '../../model/util/wording';
import { testIdentity } from '../jsonPatch';
import type { PatchStep } from '../Plan';
import { markPatch, type Marks } from './markPatch';
import { setClaimRef } from './reservation';

export function isRetained(volume: PersistentVolume): boolean {
  return volume.spec.persistentVolumeReclaimPolicy === 'Retain';
}

function testBinding(volume: PersistentVolume): PatchOperation[] {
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
): PatchStep {
  return {
    verb: 'patch',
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

/** A claim reference with a name and no UID binds to the next claim of that name, and to no other. */
export function reserveStep(
  volume: PersistentVolume,
  claim: PersistentVolumeClaim,
): PatchStep {
  return {
    verb: 'patch',
    ref: toRef(volume),
    why: `Reserve ${named(volume)} for the next claim named ${code(
      claim.name,
    )} in namespace ${code(claim.namespace ?? '')}.`,
    onlyIfGone: toRef(claim),
    patch: [
      ...testBinding(volume),
      {
        op: 'test',
        path: '/spec/persistentVolumeReclaimPolicy',
        value: 'Retain',
      },
      setClaimRef({ namespace: claim.namespace ?? '', name: claim.name }),
    ],
  };
}
