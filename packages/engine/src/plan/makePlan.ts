import type { ClusterObject } from '../model/ClusterObject';
import { toRef } from '../model/Ref';
import type { Snapshot } from '../model/Snapshot';
import { compareText } from '../model/util/collections';
import { code } from '../model/util/wording';
import { accessOfPlan } from './accessOfPlan';
import { actions, planAction, plannableActions } from './actions/actions';
import { settle } from './data/settle';
import { identityOf } from './draft/Confirmed';
import { declareSteps } from './draft/declareSteps';
import { Draft, type DraftStep } from './draft/Draft';
import type { Plan } from './draft/Plan';
import type { PlanRequest, PlanResult } from './draft/PlanRequest';
import { sortedRefs } from './draft/waitSteps';
import { guard } from './guards/guard';
import { sitesTouched } from './sitesTouched';
import { stakesOf } from './stakesOf';
import { withDependents } from './withDependents';

function effectsOf({
  graph,
  effects,
}: Draft): Pick<Plan, 'removes' | 'mayRemove' | 'writes' | 'exposes'> {
  const lasting = (objects: Iterable<ClusterObject>) =>
    sortedRefs(
      [...objects].filter(object => !effects.isRoutine(graph, object)),
    );
  return {
    removes: sortedRefs(effects.goes),
    mayRemove: lasting(effects.uncertain),
    writes: sortedRefs(effects.written),
    exposes: lasting(
      effects
        .exposedTo('used', 'controller', 'code')
        .filter(object => !effects.removal.has(object)),
    ),
  };
}

function withCluster(step: DraftStep): DraftStep {
  const { cluster } = step.ref;
  return cluster ? { ...step, cluster } : step;
}

/** Equal for two plans that would destroy and run the same things. */
function fingerprintOf(draft: Draft): string {
  const { graph, effects } = draft;
  return JSON.stringify({
    action: draft.request.action,
    removes: [...effects.removal]
      .filter(object => !effects.isRoutine(graph, object))
      .map(identityOf)
      .sort(),
    steps: draft.steps.map(({ verb, ref }) => `${verb} ${identityOf(ref)}`),
    volumes: draft.volumes
      .map(({ claim, volume, holder, fate }) =>
        [...[claim, volume, holder].map(identityOf), fate].join(' '),
      )
      .sort(),
    unknown: [...draft.unknownEffects.keys()].sort(),
    runs: [...new Set(draft.runs)].sort(),
  });
}

/**
 * Works out what an action would do. It only reads the snapshot, and says in `needs` what else it wants read.
 * @public
 */
export function makePlan(
  snapshot: Snapshot,
  request: PlanRequest,
  now: Date,
): PlanResult {
  const { action, target, entity } = request;
  const draft = Draft.start(snapshot, request, now, {
    sees: actions[action]?.access.sees,
  });
  if (plannableActions.includes(action)) planAction(draft);
  else draft.block('not-applicable', `There is no action ${code(action)}.`);
  settle(draft);
  const verdict = draft.verdict(guard(draft));

  const { blockers } = verdict;
  const unknownEffects = [...draft.unknownEffects.values()].sort((a, b) =>
    compareText(a.name, b.name),
  );
  const effects = effectsOf(draft);
  const removesNothing =
    actions[action]?.effect === 'update' &&
    effects.removes.length === 0 &&
    effects.mayRemove?.length === 0;
  const plan: Plan = {
    action,
    ...(target && draft.targets[0] ? { target: toRef(draft.targets[0]) } : {}),
    confirmation: target?.name ?? entity?.name ?? action,
    blockers,
    warnings: [
      ...draft.warnings,
      ...unknownEffects.map(({ message }) => ({
        code: 'unknown-effect',
        message,
      })),
    ],
    steps:
      blockers.length > 0
        ? []
        : declareSteps({ action, steps: draft.steps.map(withCluster) }),
    ...effects,
    ...(removesNothing && { confirmsByClick: true }),
    ...(draft.changes && { changes: draft.changes }),
    ...(draft.dependents && { dependents: draft.dependents }),
    ...(draft.finalizeEffects?.length && {
      finalizeEffects: draft.finalizeEffects,
    }),
    ...(draft.trial && { trial: draft.trial }),
    ...(draft.restores && { restores: true }),
    ...(draft.claimManifest && { claimManifest: draft.claimManifest }),
    volumes: draft.volumes,
    unknownEffects,
    ...(draft.component ? { component: draft.component } : {}),
  };

  return {
    ...verdict,
    // For someone who asks, the backend first adds the catalog's dependents, and takes out those that they may not see.
    plan: request.asker ? plan : withDependents(plan, draft.dependents),
    fingerprint: fingerprintOf(draft),
    stakes: stakesOf(draft),
    sites: sitesTouched(draft),
    access: accessOfPlan(draft),
  };
}
