import type { RuleContext } from '../../cluster/graph/RuleContext';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { Application, isFrozen } from '../../cluster/kinds/argo/Application';
import { titled } from '../../cluster/kinds/named';
import { isDefined } from '../../model/util/collections';
import { ageOf, hasLasted, MINUTE } from '../../model/util/time';
import { listed } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import { applicationError, applicationErrorEntries } from './applicationError';
import {
  applicationSyncEntries,
  failedSync,
  lastingDrift,
  nameOf,
  runningSync,
} from './applicationSync';
import type { Explanation } from './Explanation';

const entries = {
  ...applicationErrorEntries,
  ...applicationSyncEntries,
  'application.unhealthy': {
    title: 'An Application is not healthy',
    meaning:
      'Argo CD has called it degraded for 5 minutes or progressing for 30, and no member has a finding of its own.',
    causes: [
      'A member is failing in another cluster, or is of a kind that was not read.',
      'An Ingress or load balancer never gets an address.',
    ],
    fix: 'Repair the member that Argo CD’s resource tree marks.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

/** A new autoscaler counts as degraded until its first metrics arrive. */
const DEGRADED_GRACE = 5 * MINUTE;
const PROGRESS_LIMIT = 30 * MINUTE;

function unhealthyMembers(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const { health = {}, resources = [] } = application.status;
  const isDegraded = health.status === 'Degraded';
  if (!isDegraded && health.status !== 'Progressing') return undefined;
  const since = health.lastTransitionTime;
  const stands = isDegraded
    ? hasLasted(
        since ?? application.creationTimestamp,
        DEGRADED_GRACE,
        context.now,
      )
    : ageOf(since, context.now) > PROGRESS_LIMIT;
  const unwell = unwellAmong(
    context.graph.targetsOf(application, 'manages'),
    context,
  );
  // Since Argo CD 3 the health of members is no longer in the status.
  const reported = resources.filter(
    one => one.health?.status === health.status,
  );
  const culprits = (reported.length > 0 ? reported : unwell).map(nameOf);
  return {
    code: 'application.unhealthy',
    role: stands ? 'symptom' : 'echo',
    waitsOn: unwell,
    chain: unwell.slice(0, 1),
    summary: `${titled(application)} is ${
      isDegraded ? 'degraded' : 'still progressing'
    }${culprits.length > 0 ? `; look at ${listed(culprits)}` : ''}.`,
    evidence: [
      ...fact('Health', health.message),
      ...reported.flatMap(one =>
        fact(`${one.kind} ${one.name}`, one.health?.message),
      ),
    ],
    advice:
      'Repair the member that is not healthy; the resource tree in Argo CD marks it. Syncing again changes nothing.',
    since,
  };
}

export const applicationStuck = defineRule({
  id: 'application-stuck',
  kinds: [Application],
  entries,
  check(application, context) {
    if (application.deletionTimestamp || isFrozen(application))
      return undefined;
    const error = applicationError(application, context.now);
    const sync =
      error ??
      runningSync(application, context) ??
      failedSync(application, context);
    const members = unhealthyMembers(application, context);
    // Bad health beside a sync that is held up is the same story. Members with a cause of their own still tell it.
    const found =
      sync && sync.role !== 'echo' && sync.severity !== 'info'
        ? [sync]
        : [members, sync ?? lastingDrift(application, context)];
    return found.filter(isDefined).map(one => ({
      severity: 'warning' as const,
      subject: application,
      ...one,
    }));
  },
});
