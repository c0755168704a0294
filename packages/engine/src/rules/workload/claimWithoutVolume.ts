import { defineRule } from '../../evaluation/Rule';
import { PersistentVolumeClaim } from '../../kinds/storage';
import { claimTrouble } from '../../scheduling/claimTrouble';

export const claimWithoutVolume = defineRule({
  id: 'claim-without-volume',
  kinds: [PersistentVolumeClaim],
  check(claim, context) {
    const trouble = claimTrouble(claim, context);
    return (
      trouble && {
        ...trouble,
        severity: 'warning',
        subject: claim,
        waitsOn: context.graph.targetsOf(claim, 'binds'),
      }
    );
  },
});
