import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../components/common/Status';
import { plural } from './plural';
import type { Situation } from './situationOf';

export interface HealthWording extends Status {
  explanation: string;
}

type Settled = Exclude<Situation, 'loading'>;

const wordings: Record<Settled, HealthWording> = {
  healthy: { look: 'ok', label: 'Healthy', explanation: 'Nothing is stuck.' },
  progressing: {
    look: 'working',
    label: 'Progressing',
    explanation: 'A change is on its way, and nothing is stuck.',
  },
  degraded: {
    look: 'error',
    label: 'Degraded',
    explanation: 'Something is not working.',
  },
  recovering: {
    look: 'working',
    label: 'Recovering',
    explanation: 'What failed is ready again, and has yet to stay so.',
  },
  suspended: {
    look: 'paused',
    label: 'Suspended',
    explanation: 'Part of it is paused on purpose.',
  },
  'on-trial': {
    look: 'paused',
    label: 'Switched off',
    explanation: 'A decommission is on trial. Nothing has been removed.',
  },
  deleting: {
    look: 'deleting',
    label: 'Deleting',
    explanation: 'Its deletion has begun.',
  },
  'deletion-blocked': {
    look: 'blocked',
    label: 'Deletion blocked',
    explanation: 'Its objects are being removed, but some cannot go.',
  },
  decommissioned: {
    look: 'gone',
    label: 'Deleted',
    explanation:
      'Its workloads are gone. Only what a deletion leaves behind is still there.',
  },
  'deleted-in-part': {
    look: 'gone',
    label: 'Deleted in some clusters',
    explanation: 'It still has objects in another cluster.',
  },
  deleted: {
    look: 'gone',
    label: 'Deleted',
    explanation: 'All of its objects are gone.',
  },
  unknown: {
    look: 'unknown',
    label: 'Unknown',
    explanation: 'The health of some of its objects cannot be told.',
  },
  stale: {
    look: 'offline',
    label: 'Unknown',
    explanation:
      'A cluster has no recent observation, so things may have changed.',
  },
  'not-checked': {
    look: 'unknown',
    label: 'Unknown',
    explanation: 'Some kinds of object that it needs could not be read.',
  },
  'not-scannable': {
    look: 'unknown',
    label: 'Unknown',
    explanation: 'A cluster that could hold its objects cannot be scanned.',
  },
  pending: {
    look: 'waiting',
    label: 'Waiting for the first scan',
    explanation: 'This page will update by itself when the scan is done.',
  },
  'no-cluster': {
    look: 'unknown',
    label: 'No cluster to look in',
    explanation: 'Backstage knows of no Kubernetes cluster.',
  },
  unplaced: {
    look: 'unlinked',
    label: 'No cluster to look in',
    explanation: 'This entity is not tied to any cluster that is scanned.',
  },
  missing: {
    look: 'offline',
    label: 'Unknown',
    explanation: 'A cluster that could hold its objects is missing.',
  },
  'nothing-matched': {
    look: 'search',
    label: 'Nothing matched',
    explanation: 'No object was found for this entity’s annotations.',
  },
  'no-annotation': {
    look: 'unlinked',
    label: 'Not linked to a cluster',
    explanation:
      'This entity has no annotation that says which objects are its own.',
  },
  invalid: {
    look: 'warning',
    label: 'Invalid annotation',
    explanation: 'This entity’s annotations could not be understood.',
  },
  forbidden: {
    look: 'locked',
    label: 'No access',
    explanation: 'You do not have permission to see this entity’s health.',
  },
  error: {
    look: 'offline',
    label: 'Health could not be loaded',
    explanation: 'This page keeps trying by itself.',
  },
  outdated: {
    look: 'offline',
    label: 'Out of date',
    explanation: 'The last refresh failed, so things may have changed.',
  },
};

export function healthWordingOf(
  situation: Settled,
  answer?: EntityHealth,
): HealthWording {
  const wording = wordings[situation];
  const serious = answer?.findings.filter(f => f.severity !== 'info') ?? [];
  const count = serious.length;
  if (!count || situation === 'outdated' || situation === 'recovering')
    return wording;

  const silenced = serious.filter(f => f.silence).length;
  const isPartial = answer?.findingsOmitted && count === answer.findings.length;
  const findings = `${isPartial ? 'At least ' : ''}${plural(
    count,
    'finding',
  )} ${count === 1 ? 'needs' : 'need'} attention${
    silenced ? ` (${silenced} silenced)` : ''
  }.`;
  return {
    ...wording,
    label:
      situation === 'degraded'
        ? `${wording.label}${whereDegraded(answer)}`
        : wording.label,
    explanation:
      situation === 'degraded'
        ? findings
        : `${wording.explanation} ${findings}`,
  };
}

/** Said where it spares another environment, so that a broken preview does not read as an outage. */
function whereDegraded({
  environments = [],
}: Partial<EntityHealth> = {}): string {
  const names = environments
    .filter(({ health }) => health === 'degraded')
    .map(({ name }) => name);
  return names.length > 0 &&
    names.length < environments.length &&
    names.every(Boolean)
    ? ` in ${names.join(', ')}`
    : '';
}
