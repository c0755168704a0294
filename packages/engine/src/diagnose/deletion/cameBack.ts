import { RuleContext } from '../../cluster/graph/RuleContext';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { named, titled } from '../../cluster/kinds/named';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { isMarkedSince, returnedSince } from '../../cluster/returnedSince';
import { Removal } from '../../model/Removal';
import { reachable, unique } from '../../model/util/collections';
import { DAY, earliest, isOlder, SECOND, timeOf } from '../../model/util/time';
import { capitalized, code, listed, sentences } from '../../model/util/wording';
import { Problem } from '../rule/Problem';
import { defineClusterRule } from '../rule/Rule';

/** On any object that is back. Its value is the start of the operation's id, so that it answers no later decommission. */
const REDEPLOYED_ANNOTATION = 'reconciliation-health/redeployed';

/** Someone who deploys it again on purpose may never say so, and must not have a warning for ever. */
const WARNS_FOR = DAY;
const SHOWS_FOR = 30 * DAY;

/** @public */
export const CAME_BACK = 'deletion.came-back';

function problemOf(
  removal: Removal,
  context: RuleContext,
): Problem<typeof CAME_BACK>[] {
  const { graph, now } = context;
  const { operationId, by, at, entityRef, isRevived } = removal;
  const token = operationId.slice(0, 8);
  const back = returnedSince(removal, context);
  const since = earliest(
    back.map(({ creationTimestamp }) => creationTimestamp),
  );
  const lineage = [
    ...reachable(back, one => graph.sourcesOf(one, 'owns', 'manages')),
  ];
  if (
    back.length === 0 ||
    isRevived ||
    isOlder(since, SHOWS_FOR, now) ||
    lineage.some(
      one =>
        one.annotations[REDEPLOYED_ANNOTATION] === token ||
        isMarkedSince(one, removal),
    )
  )
    return [];

  const subject = back.find(isGitOpsRoot) ?? back.find(isWorkload) ?? back[0];
  const manager = graph.sourcesOf(subject, 'manages').at(0);
  const isFresh = !isOlder(since, WARNS_FOR, now);
  return [
    {
      code: 'deletion.came-back',
      severity: isFresh ? 'warning' : 'info',
      stops: 'nothing',
      subject,
      showsOn: back,
      cause: operationId,
      summary: sentences(
        `${capitalized(listed(unique([subject, ...back]).map(named)))} ${
          back.length > 1 ? 'are' : 'is'
        } back, although ${code(by)} deleted ${code(entityRef)} on ${at.slice(
          0,
          10,
        )}.`,
        manager && `${titled(manager)} manages it.`,
      ),
      advice: `If that is a mistake, stop what deploys it, and decommission it again. If it is meant, annotate any of these objects with ${code(
        `${REDEPLOYED_ANNOTATION}=${token}`,
      )}.`,
      // That button takes the whole component.
      actions: removal.scope
        ? []
        : [{ action: 'decommission', target: subject }],
      since,
      ...(isFresh && { changesAt: timeOf(since) + WARNS_FOR + SECOND }),
    },
  ];
}

export const cameBack = defineClusterRule({
  id: 'came-back',
  entries: {
    [CAME_BACK]: {
      title: 'A deleted component is back',
      meaning:
        'An object that an operation removed exists again, or the entity selects a new one. The user who started that operation is notified. This is a warning for a day, and then information until the object is 30 days old. It is not reported once the data has been reattached.',
      causes: [
        'A pipeline or a GitOps tool still deploys it.',
        'Someone has deployed it again on purpose.',
      ],
      fix: 'Stop what deploys it, and decommission it again. If it is meant, set the annotation `reconciliation-health/redeployed` that the finding gives.',
    },
  },
  findAll: context =>
    [
      ...(context.graph.cluster
        ? []
        : context.observations.removals?.values() ?? []),
    ]
      .flatMap(({ removals }) => removals)
      .flatMap(removal => problemOf(removal, context)),
});
