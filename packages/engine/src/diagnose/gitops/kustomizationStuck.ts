import { deploysLocally } from '../../cluster/graph/inventoryOf';
import { objectsNamed } from '../../cluster/graph/objectsNamed';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { fluxFailureOf } from '../../cluster/kinds/flux/fluxHealth';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import type { Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { ageOf, MINUTE, parseDuration } from '../../model/util/time';
import { code, listed } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import {
  explainKustomization,
  explainKustomizationEntries,
} from './explainKustomization';
import type { Explanation } from './Explanation';
import { isAboutSource } from './sourceNotReady';

const entries = {
  ...explainKustomizationEntries,
  'kustomization.unhealthy': {
    title: 'A health check fails',
    meaning:
      'Everything was applied, an object did not become ready in time, and that object has no finding of its own.',
    causes: [
      'The object is failing, or is of a kind that was not read.',
      'It needs longer than `spec.timeout`.',
    ],
    fix: 'Repair the object. Flux checks again by itself.',
  },
  'kustomization.timed-out': {
    title: 'Reconciling past the timeout',
    meaning:
      'One attempt has run 5 minutes longer than `spec.timeout`, or than `spec.interval` if there is no timeout.',
    causes: ['kustomize-controller is down, or was killed during the attempt.'],
    fix: 'Bring the controller back. It starts a new attempt by itself.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

const DEFAULT_TIMEOUT = 10 * MINUTE;
/** Fetching, building and waiting for a free worker come on top of the timeout. */
const TIMEOUT_MARGIN = 5 * MINUTE;

const CHECKED_OBJECT = /\b([A-Z]\w{0,62})\/(?:([\w.-]+)\/)?([\w.:-]*\w)/g;

function failedHealthCheck(
  kustomization: Kustomization,
  { message = '' }: Condition,
  context: RuleContext,
): Explanation<Code> {
  const { graph } = context;
  const mentions = [...message.matchAll(CHECKED_OBJECT)];
  const blamed = deploysLocally(graph, kustomization)
    ? mentions.flatMap(([, kind, namespace, name]) =>
        objectsNamed(graph, kind, name).filter(
          object => object.namespace === namespace,
        ),
      )
    : [];
  const unwell = unwellAmong(
    mentions.length > 0 ? blamed : graph.targetsOf(kustomization, 'manages'),
    context,
  );
  return {
    code: 'kustomization.unhealthy',
    waitsOn: unwell,
    chain: unwell.slice(0, 1),
    summary: `${titled(kustomization)} was applied, but its health check fails${
      mentions.length > 0
        ? ` on ${listed(mentions.map(([text]) => code(text)).sort())}`
        : ''
    }.`,
    advice:
      'Repair the object that does not become ready; Flux checks again by itself. Raise `spec.timeout` only if it is merely slow.',
  };
}

function stillRunning(
  kustomization: Kustomization,
  ready: Condition,
  context: RuleContext,
): Explanation<Code> {
  const { timeout, interval } = kustomization.spec;
  const limit = parseDuration(timeout ?? interval) ?? DEFAULT_TIMEOUT;
  const isOverdue =
    ageOf(ready.lastTransitionTime, context.now) > limit + TIMEOUT_MARGIN;
  return {
    code: 'kustomization.timed-out',
    role: isOverdue ? 'symptom' : 'echo',
    waitsOn: unwellAmong(
      context.graph.targetsOf(kustomization, 'manages'),
      context,
    ),
    summary: `${titled(kustomization)} is still reconciling${
      isOverdue ? ', well past its timeout' : ''
    }.`,
    advice:
      'Flux ends every attempt at the timeout, so check that kustomize-controller is running and is not being killed for memory.',
  };
}

export const kustomizationStuck = defineRule({
  id: 'kustomization-stuck',
  kinds: [Kustomization],
  entries,
  check(kustomization, context) {
    if (kustomization.spec.suspend || kustomization.deletionTimestamp)
      return undefined;
    const failure = fluxFailureOf(kustomization);
    const condition = failure ?? conditionOf(kustomization, 'Ready');
    if (!condition || isAboutSource(condition)) return undefined;

    let explanation: Explanation<Code>;
    if (failure?.reason === 'HealthCheckFailed')
      explanation = failedHealthCheck(kustomization, failure, context);
    else if (failure)
      explanation = explainKustomization(kustomization, failure);
    else if (
      condition.status === 'Unknown' ||
      condition.reason === 'Progressing'
    )
      explanation = stillRunning(kustomization, condition, context);
    else return undefined;
    return {
      severity: 'warning',
      subject: kustomization,
      since: condition.lastTransitionTime,
      ...explanation,
      evidence: [...conditionFacts(condition), ...(explanation.evidence ?? [])],
    };
  },
});
