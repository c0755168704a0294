import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { dependenciesOf } from '../../cluster/kinds/flux/fluxFields';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject, Condition } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { compareText, reachable } from '../../model/util/collections';
import {
  conditionOf,
  isOutdated,
  trueCondition,
} from '../../model/util/conditions';
import { HOUR, isOlder, MINUTE } from '../../model/util/time';
import { code, listed } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';

/** The dependency may be in a commit that is still being applied. */
const ARRIVAL_GRACE = 5 * MINUTE;
/** For a dependency that cannot be seen, only time tells. */
const BLIND_GRACE = 30 * MINUTE;
/** A dependency that is ready is only a few attempts behind the commit. */
const MISMATCH_GRACE = HOUR;

type Reason = Pick<Problem, 'summary' | 'advice'> &
  Partial<Omit<Problem, 'code'>>;

function cycleThrough(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  const needs = reachable(graph.targetsOf(object, 'dependsOn'), next =>
    graph.targetsOf(next, 'dependsOn'),
  );
  if (!needs.has(object)) return [];
  const neededBy = reachable([object], next =>
    graph.sourcesOf(next, 'dependsOn'),
  );
  return [...needs]
    .filter(other => neededBy.has(other))
    .sort((a, b) => compareText(a.key, b.key));
}

function isSuspendedUnready(dependency: ClusterObject): boolean {
  const isSuspended =
    (HelmRelease.is(dependency) || Kustomization.is(dependency)) &&
    dependency.spec.suspend;
  return (
    Boolean(isSuspended) &&
    (!trueCondition(dependency, 'Ready') || isOutdated(dependency))
  );
}

function deadEnd(
  graph: ClusterGraph,
  object: HelmRelease | Kustomization,
  hasWaited: (time: number) => boolean,
): Reason | undefined {
  const cycle = cycleThrough(graph, object);
  if (cycle.length > 0) {
    return {
      cause: `cycle/${cycle[0].key}`,
      chain: cycle,
      summary: `${titled(object)} can never start: the dependencies of ${listed(
        cycle.map(({ name }) => code(name)),
      )} form a cycle.`,
      advice: 'Take one `dependsOn` out of the cycle.',
    };
  }
  if (!hasWaited(ARRIVAL_GRACE)) return undefined;
  const missing = dependenciesOf(object).find(ref => graph.isAbsent(ref));
  if (missing) {
    return {
      cause: refKey(missing),
      title: `The dependency ${code(
        `${missing.namespace}/${missing.name}`,
      )} does not exist.`,
      summary: `${titled(object)} depends on ${code(
        `${missing.namespace}/${missing.name}`,
      )}, which does not exist.`,
      advice:
        'Correct the name and namespace in `dependsOn`, or add the missing object.',
    };
  }
  const suspended = graph
    .targetsOf(object, 'dependsOn')
    .find(isSuspendedUnready);
  if (suspended) {
    return {
      cause: suspended.key,
      title: `${titled(suspended)} is suspended and not ready.`,
      chain: [suspended],
      summary: `${titled(object)} depends on ${named(
        suspended,
      )}, which is suspended and not ready.`,
      advice: 'Resume the dependency.',
      actions: [{ action: 'resume', target: suspended }],
    };
  }
  const unread =
    hasWaited(BLIND_GRACE) &&
    dependenciesOf(object).find(ref => !graph.find(ref));
  return unread
    ? {
        cause: refKey(unread),
        summary: `${titled(object)} has long been waiting for ${code(
          `${unread.namespace}/${unread.name}`,
        )}, which was not read.`,
        advice:
          'Look at that dependency; this one follows by itself once it is ready.',
      }
    : undefined;
}

/** It is held back by a dependency that is ready: by `readyExpr`, or by a revision that the dependency never reaches. */
function mismatch(
  graph: ClusterGraph,
  object: HelmRelease | Kustomization,
  { message = '' }: Condition,
  hasWaited: (time: number) => boolean,
): Reason | undefined {
  const dependencies = graph.targetsOf(object, 'dependsOn');
  const dependency = dependencies.find(({ namespace, name }) =>
    message.includes(`'${namespace}/${name}'`),
  );
  if (!dependency || !hasWaited(MISMATCH_GRACE)) return undefined;
  const base = { chain: [dependency], waitsOn: [dependency] };
  // The expression alone decides, also while the dependency is being reconciled.
  if (/readyExpr/.test(message))
    return {
      ...base,
      summary: `${titled(object)} keeps waiting for ${named(
        dependency,
      )}, which does not meet its \`readyExpr\`.`,
      advice:
        'Compare the expression in `dependsOn` with both objects, and correct it or the field that it reads.',
    };
  return /revision is not up to date/.test(message) &&
    trueCondition(dependency, 'Ready')
    ? {
        ...base,
        cause: dependency.key,
        summary: `${titled(object)} keeps waiting for ${named(
          dependency,
        )}, which is ready at an older revision.`,
        advice: 'Resume the dependency if it is suspended, or reconcile it.',
      }
    : undefined;
}

/** Waiting for a dependency is normal after each commit. It matters where the root is failing, missing or circular. */
export const dependencyNotReady = defineRule({
  id: 'flux-dependency-not-ready',
  kinds: [HelmRelease, Kustomization],
  entries: {
    'kustomization.dependency-not-ready': {
      title: 'A dependency will never be ready',
      meaning:
        'The Kustomization waits for a dependency that will not become ready by itself. This is reported after 5 minutes if the dependency is missing, or is suspended and not ready. It is reported after 30 minutes if the dependency could not be read, and after an hour if it fails its `readyExpr` or stays at an older revision. It is also reported when Kustomizations wait for each other. If the dependency itself is failing, you get its finding instead.',
      causes: [
        'A wrong name or namespace in `dependsOn`.',
        'A cycle.',
        'A suspended dependency.',
      ],
      fix: 'Correct `dependsOn`, or resume the dependency.',
    },
    'helm-release.dependency-not-ready': {
      title: 'A dependency will never be ready',
      meaning:
        'The release waits for a dependency that will not become ready by itself. This is reported after 5 minutes if the dependency is missing or suspended, after 30 minutes if it could not be read, and after an hour if it fails its `readyExpr`. It is also reported when releases wait for each other. If the dependency itself is failing, you get its finding instead.',
      causes: ['A wrong name or namespace in `dependsOn`.', 'A cycle.'],
      fix: 'Correct `dependsOn`, or resume the dependency.',
    },
  },
  check(object, { graph, now }) {
    const ready = conditionOf(object, 'Ready');
    if (
      ready?.reason !== 'DependencyNotReady' ||
      object.spec.suspend ||
      object.deletionTimestamp
    )
      return undefined;
    const dependencies = graph.targetsOf(object, 'dependsOn');
    const unready = dependencies.filter(
      dependency => !trueCondition(dependency, 'Ready'),
    );
    const hasWaited = (time: number) =>
      isOlder(ready.lastTransitionTime ?? object.creationTimestamp, time, now);
    const ordinaryWait: Reason = {
      role: 'echo',
      waitsOn: unready,
      summary: `${titled(object)} waits for ${listed(unready.map(named))}.`,
      advice: '',
    };
    return {
      code: HelmRelease.is(object)
        ? 'helm-release.dependency-not-ready'
        : 'kustomization.dependency-not-ready',
      severity: 'warning',
      subject: object,
      evidence: conditionFacts(ready),
      since: ready.lastTransitionTime,
      ...(deadEnd(graph, object, hasWaited) ??
        mismatch(graph, object, ready, hasWaited) ??
        ordinaryWait),
    };
  },
});
