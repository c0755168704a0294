import { revisionsOf } from '../../cluster/changes/revisionsOf';
import type { CustomObject } from '../../cluster/fields/CustomObject';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import {
  followLinks,
  linkedTo,
  linksOf,
} from '../../cluster/graph/followLinks';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  isSpokenFor,
  isSupersededRun,
} from '../../cluster/health/isSupersededRun';
import {
  judgeResource,
  type ResourceState,
} from '../../cluster/health/judgeResource';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { descriptionOf } from '../../cluster/operators/describedKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { impactOn } from '../impact/impactOn';
import { defineRule } from '../rule/Rule';
import { describeTrouble } from './describeTrouble';
import { hasStood, startOf } from './hasStood';
import { routedThrough, usersOf } from './usersOf';

/** Steps and runs come and go, so their finding is known by what they are for. */
function seriesKeyOf(
  graph: ClusterGraph,
  object: CustomObject,
): string | undefined {
  const role = descriptionOf(object)?.role;
  if (role === 'run') return object.links && refKey(object.links[0]);
  return role === 'step'
    ? graph.ownersOf(object).filter(descriptionOf).at(-1)?.key
    : undefined;
}

function whatStillWorks(
  { status }: CustomObject,
  { described }: ResourceState,
): string | undefined {
  return described?.meanwhile?.replace(
    /\{(\w+)\}/g,
    (_, field) => status.fields?.[field] ?? 'an unknown date',
  );
}

function explainersOf(
  object: CustomObject,
  { described }: ResourceState,
  context: RuleContext,
): ClusterObject[] {
  const { graph } = context;
  const parts =
    described?.fault === 'own'
      ? []
      : [
          ...graph.targetsOf(object, 'owns'),
          ...linkedTo(graph, 'partOf', object),
        ];
  // A route's own rule says more about a missing backend than its status does.
  const own = linksOf(object, 'routesTo').length > 0 ? [object] : [];
  return [
    ...own,
    ...unwellAmong([...parts, ...followLinks(graph, object, 'needs')], context),
  ];
}

export const customResourceUnwell = defineRule({
  id: 'custom-resource-unwell',
  entries: {
    'custom-resource.degraded': {
      title: 'A custom resource is degraded',
      meaning:
        'The object is more than 5 minutes old, and its status names a failure or has said “not ready” for 5 minutes. Nothing that it owns or needs has a finding that explains this. A failed run that a later run has followed, such as last night’s backup, is not reported. The common operators’ kinds are judged by their own documented states.',
      causes: [
        'Its spec is invalid.',
        'Its operator cannot reach, or may not use, what it manages.',
      ],
      fix: 'Fix the error that its status names. If the status is misread, say what it means under `kinds` in the config.',
    },
    'custom-resource.stuck': {
      title: 'A custom resource does not become ready',
      meaning:
        'The object’s `Ready` condition has said for 2 hours that work is in progress. The common operators have limits of their own, such as 15 minutes for an ACME Challenge.',
      causes: [
        'It waits for something that does not come.',
        'Its operator is down.',
      ],
      fix: 'Look at what it waits for, and at its operator.',
    },
  },
  check(object: CustomObject, context) {
    if (!isCustomKind(object) || object.deletionTimestamp) return undefined;
    const { graph, now } = context;
    const state = judgeResource(object, context);
    const { health, signals, described } = state;
    const isTrouble =
      health === 'degraded' ||
      health === 'progressing' ||
      described?.means === 'stale';
    if (
      !isTrouble ||
      signals.length === 0 ||
      isSupersededRun(object, context) ||
      isSpokenFor(object, context)
    )
      return undefined;

    const since = startOf(graph, object, state);
    const isStanding = hasStood(object, state, since, now);
    const words = describeTrouble(context, object, state, since);
    const newest = revisionsOf(graph, object).at(0)?.holder;
    const change = changeBehind(newest, context);
    const role = descriptionOf(object)?.role;
    return {
      code:
        health === 'progressing' && role !== 'step' && role !== 'whole'
          ? 'custom-resource.stuck'
          : 'custom-resource.degraded',
      severity: 'warning',
      impact: whatStillWorks(object, state),
      ...(isStanding && newest && impactOn(object, context)),
      ...(isStanding &&
        described?.risk && { severity: 'critical', impact: described.risk }),
      role: isStanding ? 'symptom' : 'echo',
      subject: object,
      cause: seriesKeyOf(graph, object),
      showsOn: [
        ...usersOf(graph, object),
        ...(described?.risk ? routedThrough(graph, object) : []),
      ],
      waitsOn: explainersOf(object, state, context),
      ...words,
      summary: sentences(words.summary, change.sentence),
      since,
    };
  },
});
