import type {
  FindingOccurrence,
  IncidentEnding,
} from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';

/** How an incident ended. Only proof is green. */
export const endings: Record<IncidentEnding, Status & { meaning: string }> = {
  recovered: {
    look: 'resolved',
    label: 'Resolved',
    meaning: 'What suffered has been seen well for the settle time.',
  },
  removed: {
    look: 'resolved',
    label: 'Resolved',
    meaning:
      'What failed was removed or switched off, and nothing has brought it back.',
  },
  'given-up': {
    look: 'blocked',
    label: 'Given up',
    meaning: 'An operation stopped without success, and nothing tries again.',
  },
  untracked: {
    look: 'unlinked',
    label: 'No longer tracked',
    meaning:
      'The entity changed or left, so its objects are no longer followed. They may still fail.',
  },
  unproven: {
    look: 'unknown',
    label: 'Closed without proof',
    meaning:
      'Nothing shows that it works: what failed has expired, its cluster is no longer listed, or a week has passed without a finding or proof.',
  },
};

/** What an earlier version stored has no `ending`. */
export function endingOf({ ending, untracked }: FindingOccurrence) {
  return endings[ending ?? (untracked ? 'untracked' : 'recovered')];
}
