import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { destinationNameOf } from '../../cluster/graph/destinations';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { Application, isFrozen } from '../../cluster/kinds/argo/Application';
import { titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined } from '../../model/util/collections';
import { hasLasted, isOlder, MINUTE } from '../../model/util/time';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import { applicationDrift, applicationDriftEntries } from './applicationDrift';
import { applicationError, applicationErrorEntries } from './applicationError';
import {
  applicationSyncEntries,
  failedSync,
  nameOf,
  runningSync,
} from './applicationSync';
import type { Explanation } from './Explanation';

const entries = {
  ...applicationErrorEntries,
  ...applicationSyncEntries,
  ...applicationDriftEntries,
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

/** Argo CD calls a claim progressing while it waits for its first pod, which a CronJob may not start for weeks. */
function onlyAwaitsConsumers(
  unwell: ClusterObject[],
  graph: ClusterGraph,
): boolean {
  const waiting = unwell.filter(member => !CronJob.is(member));
  return (
    waiting.length > 0 &&
    waiting.every(
      member =>
        PersistentVolumeClaim.is(member) &&
        member.status.phase === 'Pending' &&
        !graph.sourcesOf(member, 'mounts').some(Pod.is) &&
        !graph.eventsOf(member).some(({ spec }) => spec.type === 'Warning') &&
        graph
          .of(member)
          .get(StorageClass, undefined, member.spec.storageClassName)?.spec
          .volumeBindingMode !== 'Immediate',
    )
  );
}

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
    : isOlder(since, PROGRESS_LIMIT, context.now);
  const unwell = unwellAmong(
    context.graph.targetsOf(application, 'manages'),
    context,
  );
  if (!isDegraded && onlyAwaitsConsumers(unwell, context.graph))
    return undefined;
  // Since Argo CD 3 the health of members is no longer in the status.
  const reported = resources.filter(
    one => one.health?.status === health.status,
  );
  const unseen =
    !context.graph.destinationOf(application) && destinationNameOf(application);
  const culprits = (reported.length > 0 ? reported : unwell).map(nameOf);
  return {
    code: 'application.unhealthy',
    role: stands ? 'symptom' : 'echo',
    waitsOn: [...unwell, ...ifUnattended(application, context)],
    chain: unwell.slice(0, 1),
    summary: sentences(
      `${titled(application)} is ${
        isDegraded ? 'degraded' : 'still progressing'
      }${culprits.length > 0 ? `; look at ${listed(culprits)}` : ''}.`,
      unseen &&
        `Its members are in another cluster, ${code(
          unseen,
        )}, which is not in view.`,
    ),
    evidence: [
      ...fact('Health', health.message),
      ...reported.flatMap(one =>
        fact(`${one.kind} ${one.name}`, one.health?.message),
      ),
    ],
    advice: sentences(
      'Repair the member that is not healthy; the resource tree in Argo CD marks it. Syncing again changes nothing.',
      unseen &&
        'To see the cause here, add that cluster, or list this name under its `knownAs`.',
    ),
    since,
  };
}

/** A failure outlasts the sync that follows it, unless that one stops for a reason of its own. */
function explainSync(
  application: Application,
  context: RuleContext,
): Explanation<Code> | undefined {
  const running = runningSync(application, context);
  const isHeldUp =
    running &&
    running.role !== 'echo' &&
    !application.status.operationState?.retryCount;
  return isHeldUp ? running : failedSync(application, context) ?? running;
}

export const applicationStuck = defineRule({
  id: 'application-stuck',
  kinds: [Application],
  entries,
  check(application, context) {
    if (application.deletionTimestamp || isFrozen(application))
      return undefined;
    const sync =
      applicationError(application, context) ??
      explainSync(application, context);
    const members = unhealthyMembers(application, context);
    // Bad health beside a sync that is held up is the same story. Members with a cause of their own still tell it.
    const found =
      sync && sync.role !== 'echo' && sync.severity !== 'info'
        ? [sync]
        : [members, sync, applicationDrift(application, context)];
    return found.filter(isDefined).map(one => ({
      severity: 'warning' as const,
      subject: application,
      ...one,
    }));
  },
});
