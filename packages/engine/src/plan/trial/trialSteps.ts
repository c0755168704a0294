import { TRIAL_ANNOTATION } from '../../cluster/fields/trialMark';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { objectHealth } from '../../cluster/health/objectHealth';
import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { APIService } from '../../cluster/kinds/core/APIService';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { isLivePod, isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { PodDisruptionBudget } from '../../cluster/kinds/workloads/PodDisruptionBudget';
import { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { formatDays, SECOND } from '../../model/util/time';
import { listed } from '../../model/util/wording';
import { Component } from '../component/componentOf';
import { pause, stopSteps } from '../component/pauseSteps';
import { Draft, DraftStep } from '../draft/Draft';
import { annotationPath, setAnnotations } from '../draft/jsonPatch';
import { sortedRefs } from '../draft/waitSteps';
import { freezeRoots } from './freezeRoots';
import {
  hasSwitch,
  pauseScalerSteps,
  switchOffStep,
  waitUntilOff,
  waitUntilOn,
} from './switches';

export interface TrialSteps {
  /** These free nothing, so they come before the data is retained. */
  pause: DraftStep[];
  /** They switch the component off, and wait. */
  wait: DraftStep[];
  /** They make it ready for the removal. */
  end: DraftStep[];
  thaw: DraftStep[];
}

/** Without their pods, these would get in the way of others, or of the removal itself. */
function guardServices(draft: Draft, { going, spared }: Component): void {
  const hook = going.find(object =>
    [
      MutatingWebhookConfiguration,
      ValidatingWebhookConfiguration,
      APIService,
    ].some(kind => kind.is(object)),
  );
  if (hook)
    draft.block(
      'cannot-switch-off',
      `The component serves ${named(
        hook,
      )}, so the cluster could refuse requests while it is off. Decommission it without a trial.`,
      hook,
    );
  const defined = [...spared.keys()]
    .filter(CustomResourceDefinition.is)
    .map(({ spec }) => spec.group);
  const held = going.find(
    ({ group, finalizers }) => defined.includes(group) && finalizers.length > 0,
  );
  if (held)
    draft.block(
      'cannot-switch-off',
      `The component runs the operator of ${named(
        held,
      )}, which could not go while that is off. Decommission it without a trial.`,
      held,
    );
}

function warnOfWhatRuns(
  draft: Draft,
  { going }: Component,
  switched: readonly ClusterObject[],
): void {
  const { graph } = draft;
  const running = going
    .filter(Pod.is)
    .filter(isLivePod)
    .map(pod => graph.ownersOf(pod).at(-1) ?? pod)
    .filter(top => !switched.includes(top) && !CronJob.is(top));
  if (running.length > 0)
    draft.warn(
      'keeps-running',
      `The trial cannot switch off ${listed(
        unique(running).map(named),
      )}. An operator's pods, a Job and a pod with no workload go on running.`,
      running[0],
    );
  if (draft.unknownEffects.size > 0)
    draft.warn(
      'off-during-removal',
      'The component is still off when its teardown and its delete hooks run.',
    );
}

/** Rules speak of these. A set takes any mark off its Application. */
function isWorthMarking(root: ClusterObject): boolean {
  return (
    (isGitOpsRoot(root) ||
      isCustomKind(root) ||
      [
        Service,
        Ingress,
        CronJob,
        HorizontalPodAutoscaler,
        PodDisruptionBudget,
      ].some(kind => kind.is(root)) ||
      hasSwitch(root)) &&
    !root.owners.some(({ kind }) => kind === ApplicationSet.kind)
  );
}

/** Nothing without a trial. A recheck needs none either: the confirmed steps stand, and the component is off already. */
export function trialSteps(
  draft: Draft,
  component: Component,
): TrialSteps | undefined {
  const { context, request } = draft;
  const seconds = request.options?.trialSeconds;
  if (!seconds || draft.confirmed) return undefined;
  const { roots, going, staying } = component;
  const members = [...staying, ...going];
  const switched = going.filter(hasSwitch);
  const stops = [...stopSteps(component), ...pauseScalerSteps(going)];

  const leaving = members.find(
    object =>
      object.deletionTimestamp && !draft.effects.isRoutine(draft.graph, object),
  );
  if (leaving)
    draft.block(
      'cannot-switch-off',
      `${titled(
        leaving,
      )} is being deleted already, which a trial could not undo. Decommission the component without one.`,
      leaving,
    );
  else if (switched.length + stops.length === 0)
    draft.block(
      'cannot-switch-off',
      'The component has no workload that a trial could switch off. Decommission it without one.',
    );
  guardServices(draft, component);
  warnOfWhatRuns(draft, component, switched);
  if (members.length === 0) return undefined;

  const schedules = going
    .filter(CronJob.is)
    .filter(({ spec }) => !spec.suspend);
  const freeze = freezeRoots(draft, members, [...switched, ...schedules]);
  const mark = setAnnotations({
    [TRIAL_ANNOTATION]: new Date(context.now + seconds * SECOND).toISOString(),
  });
  const marked = roots.filter(isWorthMarking);
  const isWell = (workload: ClusterObject) =>
    objectHealth(workload, context) !== 'degraded' &&
    podsOf(draft.graph, workload).filter(isLivePod).every(isReadyPod);
  draft.runs.push(`trial of ${seconds} s`);
  draft.trial = {
    seconds,
    frozen: freeze.frozen.map(toRef),
    checks: switched
      .filter(isWell)
      .map(workload => waitUntilOn(draft, workload)),
    unwell: switched.filter(workload => !isWell(workload)).map(toRef),
  };

  return {
    pause: [
      ...marked.map(root => ({
        ...pause(root, `Mark ${named(root)} as on trial.`, mark),
        marksTrial: true,
      })),
      ...freeze.steps,
      ...stops,
    ],
    wait: [
      ...switched.map(workload => switchOffStep(workload, mark)),
      ...switched.map(workload => waitUntilOff(draft, workload)),
      {
        verb: 'wait',
        ref: toRef(roots[0] ?? members[0]),
        why: `Leave the component switched off for ${formatDays(
          seconds,
        )}. Then go on only if a new plan removes nothing more than this one.`,
        until: {
          type: 'trial',
          seconds,
          refs: sortedRefs([...switched, ...schedules, ...freeze.frozen]),
        },
        ifCancelled:
          'That ends the trial, and switches the component on again.',
      },
    ],
    end: [
      // Children first, so that no parent is at work while its child is still suspended.
      ...freeze.release.reverse(),
      ...marked
        .filter(root => staying.includes(root))
        .map(root =>
          pause(root, `Take the mark of the trial off ${named(root)}.`, [
            { op: 'remove', path: annotationPath(TRIAL_ANNOTATION) },
          ]),
        ),
    ],
    thaw: freeze.thaw,
  };
}
