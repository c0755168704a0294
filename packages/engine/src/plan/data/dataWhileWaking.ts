import { Draft, type DraftStep } from '../draft/Draft';
import { keepData, type KeptVolume } from './keepData';
import { reserveStep, verifyBinding } from './reservationSteps';

/** The volumes whose claims a controller may remove, and the steps that see to them once it has finished. */
export function dataWhileWaking(draft: Draft): {
  reservable: KeptVolume[];
  kept: KeptVolume[];
  afterwards: DraftStep[];
} {
  const { reservable, withinReach, afterWaking } = keepData(draft);
  const kept = [...reservable, ...withinReach];
  return {
    reservable,
    kept,
    afterwards: [
      ...kept.map(reserveStep),
      ...kept.map(one => verifyBinding(one)),
      ...afterWaking,
    ],
  };
}
