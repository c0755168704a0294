import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { type Ref, toRef } from '../../model/Ref';
import { type Confirmed, identityOf } from '../draft/Confirmed';
import type { Draft, DraftPatch } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import type { PatchStep, VolumeFate } from '../draft/Plan';
import { mayWriteTo } from '../draft/rights';
import type { KeptData } from './keepData';
import { isRetained } from './retention';

export interface RetentionCheck {
  repairs: PatchStep[];
  /** The fate of the data among those that the confirmed plan does not know. */
  newVolumes: VolumeFate[];
}

/** Its claim may have gone, so all that it can test is that the volume still serves that name. */
function restoreRetain(
  volume: PersistentVolume,
  claim: Ref | undefined,
): DraftPatch {
  return {
    verb: 'patch',
    purpose: 'retain',
    ref: toRef(volume),
    why: `Set ${named(volume)} back to Retain.`,
    patch: [
      testIdentity(volume),
      { op: 'test', path: '/spec/claimRef/namespace', value: claim?.namespace },
      { op: 'test', path: '/spec/claimRef/name', value: claim?.name },
      {
        op: 'add',
        path: '/spec/persistentVolumeReclaimPolicy',
        value: 'Retain',
      },
    ],
  };
}

/** Blocks while data that was promised, or that the new plan reaches, is not retained. Gives the patches that would retain it. */
export function checkRetention(
  draft: Draft,
  confirmed: Confirmed,
  fresh: KeptData,
): RetentionCheck {
  const { graph } = draft;
  const promised = confirmed.plan.volumes.filter(
    ({ mustRetain, holder }) => mustRetain || holder,
  );
  const isPromised = (ref: Ref | undefined) =>
    promised.some(
      ({ volume }) => volume && ref && identityOf(volume) === identityOf(ref),
    );
  const added = fresh.fates.filter(
    ({ volume, mustRetain, holder }) =>
      volume && (mustRetain || holder) && !isPromised(volume),
  );
  const check: RetentionCheck = { repairs: [], newVolumes: [] };

  for (const fate of [...promised, ...added]) {
    const [data] = draft.findLive(fate.volume ? [fate.volume] : []);
    if (!data || confirmed.isPending('retain', data)) continue;
    const isLost = PersistentVolume.is(data) && !isRetained(data);
    if (isLost)
      draft.block(
        'retention-lost',
        `${titled(
          data,
        )} does not have the reclaim policy Retain, so going on could destroy its data.`,
        data,
      );
    if (isPromised(data)) {
      if (isLost) check.repairs.push(restoreRetain(data, fate.claim));
      continue;
    }

    const holder = fate.holder && graph.find(fate.holder);
    if (holder)
      draft.block(
        'changed',
        `${titled(
          holder,
        )} is new and holds data, and the confirmed plan does not list it.`,
        holder,
      );
    if (!mayWriteTo(draft, holder ?? data)) continue;
    check.repairs.push(
      ...fresh.retain.filter(({ ref }) =>
        [data, holder].includes(graph.find(ref)),
      ),
    );
    check.newVolumes.push({
      ...fate,
      note: 'It appeared after the confirmation. Retained, until its owners reattach it.',
    });
  }
  return check;
}
