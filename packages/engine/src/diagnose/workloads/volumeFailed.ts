import { titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { excerpt } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

export const volumeFailed = defineRule({
  id: 'volume-failed',
  kinds: [PersistentVolume],
  entries: {
    'volume.failed': {
      title: 'A volume could not be reclaimed',
      meaning: 'The phase of the volume is Failed.',
      causes: ['The storage driver could not delete the disk.'],
      fix: 'Set the reclaim policy to Retain if the data is wanted, then fix what the driver reports.',
    },
  },
  check(volume) {
    const { phase, message, lastPhaseTransitionTime } = volume.status;
    if (phase !== 'Failed') return undefined;
    return {
      code: 'volume.failed',
      severity: 'warning',
      stops: 'both',
      subject: volume,
      summary: `${titled(volume)} could not be reclaimed${
        message ? `: ${excerpt(message)}` : ''
      }. Its disk may still exist.`,
      evidence: [
        ...fact('Message', message),
        ...fact('Reclaim policy', volume.spec.persistentVolumeReclaimPolicy),
      ],
      advice:
        'If the data is still wanted, set the reclaim policy to Retain first. Then fix what the storage driver reports. Deleting only this object leaves the disk behind.',
      since: lastPhaseTransitionTime,
    };
  },
});
