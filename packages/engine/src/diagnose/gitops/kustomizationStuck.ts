import { objectsNamed } from '../../cluster/graph/objectsNamed';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { openFailureOf } from '../../cluster/health/gitops/openFailureOf';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import {
  isAttemptOverdue,
  lastFailedAttemptOf,
} from '../../cluster/kinds/flux/attempts';
import {
  fluxFailureOf,
  isMidAttempt,
} from '../../cluster/kinds/flux/fluxHealth';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import type { Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { code, listed } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import {
  explainKustomization,
  explainKustomizationEntries,
} from './explainKustomization';
import type { Explanation } from './Explanation';
import { offerReconcile } from './offerReconcile';
import { steadyCondition } from './steadyWording';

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

const CHECKED_OBJECT = /\b([A-Z]\w{0,62})\/(?:([\w.-]+)\/)?([\w.:-]*\w)/g;

function failedHealthCheck(
  kustomization: Kustomization,
  { message = '' }: Condition,
  context: RuleContext,
): Explanation<Code> {
  const { graph } = context;
  const mentions = [...message.matchAll(CHECKED_OBJECT)];
  const destination = graph.destinationOf(kustomization);
  const blamed = destination
    ? mentions.flatMap(([, kind, namespace, name]) =>
        objectsNamed(destination, kind, name).filter(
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
  const isOverdue = isAttemptOverdue(kustomization, context.now);
  return {
    code: 'kustomization.timed-out',
    role: isOverdue ? 'symptom' : 'echo',
    waitsOn: [
      ...unwellAmong(
        context.graph.targetsOf(kustomization, 'manages'),
        context,
      ),
      ...ifUnattended(kustomization, context),
    ],
    evidence: conditionFacts(ready),
    since: ready.lastTransitionTime,
    summary: `${titled(kustomization)} is still reconciling${
      isOverdue ? ', well past its timeout' : ''
    }.`,
    advice:
      'Flux ends every attempt at the timeout, so check that kustomize-controller is running and is not being killed for memory.',
  };
}

function failing(
  kustomization: Kustomization,
  context: RuleContext,
): Explanation<Code> | undefined {
  const { statedBy, since } = openFailureOf(kustomization, context) ?? {};
  const stated =
    statedBy && (fluxFailureOf(statedBy) ?? lastFailedAttemptOf(statedBy));
  if (!stated) return undefined;
  const failure = steadyCondition(stated);
  const explanation =
    failure.reason === 'HealthCheckFailed'
      ? failedHealthCheck(kustomization, failure, context)
      : explainKustomization(kustomization, failure, context.graph);
  return {
    ...explanation,
    evidence: [
      ...conditionFacts(failure),
      ...(explanation.evidence ?? []),
      ...(changeBehind(kustomization, context).evidence ?? []),
    ],
    // The other failures are in the manifests, and last until a new commit.
    actions:
      explanation.actions ??
      offerReconcile(
        kustomization,
        /(?:kind-missing|apply-failed|prune-failed)$/.test(explanation.code),
      ),
    since,
  };
}

export const kustomizationStuck = defineRule({
  id: 'kustomization-stuck',
  kinds: [Kustomization],
  entries,
  check(kustomization, context) {
    if (kustomization.spec.suspend || kustomization.deletionTimestamp)
      return undefined;
    const ready = conditionOf(kustomization, 'Ready');
    const running =
      ready && isMidAttempt(ready)
        ? stillRunning(kustomization, ready, context)
        : undefined;
    const explanation =
      running?.role === 'symptom'
        ? running
        : failing(kustomization, context) ?? running;
    return (
      explanation && {
        severity: 'warning',
        subject: kustomization,
        ...explanation,
      }
    );
  },
});
