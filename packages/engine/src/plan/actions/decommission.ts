import {
  readsSources,
  retainsVolumes,
  rollingKinds,
  savesLogs,
} from '../../access/ActionAccess';
import { deletesMembers, patchesMembers } from '../../access/memberKinds';
import { mayNeed, need } from '../../access/needs';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { sentences } from '../../model/util/wording';
import { type Component, cooperativeKindOf } from '../component/componentOf';
import { dependentsOf } from '../component/dependentsOf';
import { forComponent } from '../component/forComponent';
import { keepFluxAccess } from '../component/keepFluxAccess';
import { optOutSteps } from '../component/optOutSteps';
import {
  applicationsOf,
  liveApplicationsOf,
  markDeletingSteps,
  stopSteps,
  syncEndedSteps,
  syncOffSteps,
} from '../component/pauseSteps';
import { addRecords, recordSteps } from '../component/recordSteps';
import {
  hasPreDeleteHooks,
  preDeleteSteps,
  withHookedRootsGoing,
} from '../component/preDeleteOrder';
import {
  cooperativeSteps,
  removalSteps,
  waitUntilReportsDeleted,
} from '../component/removalSteps';
import { sharedParents, waitUntilOutOfGit } from '../component/sharedParents';
import { type EarlierRemoval, noteSpared } from '../component/sparing';
import { teardownSteps } from '../component/teardownSteps';
import { keepData } from '../data/keepData';
import { reservationSteps } from '../data/reservationSteps';
import type { Draft, DraftStep } from '../draft/Draft';
import { UnknownEffect } from '../draft/Plan';
import { listing } from '../draft/listRefs';
import type { PlanPhase } from '../draft/Plan';
import { scopeOf } from '../draft/scopeOf';
import { verifyStaysGone, waitUntilGone } from '../draft/waitSteps';
import { addToRemoval } from '../removal/addToRemoval';
import { acknowledgeApprovals, approvalSteps } from '../removal/argoApproval';
import { noteArgoHooks } from '../removal/argoHooks';
import { guardPrune } from '../removal/guardPrune';
import { isDeleteHook } from '../removal/helmHooks';
import { trialSteps } from '../trial/trialSteps';
import { describeRemoval, type PlannableAction } from './ActionDefinition';

function inPhase(phase: PlanPhase, ...steps: DraftStep[][]): DraftStep[] {
  return steps.flat().map(step => ({ ...step, phase }));
}

function guardInventory(draft: Draft, { going, spared }: Component): void {
  for (const kustomization of going.filter(Kustomization.is))
    guardPrune(draft, kustomization, object => spared.has(object));
  for (const [object, why] of spared) {
    // A release's own namespace or definition is for the guards on containers to judge.
    if (
      draft.effects.removal.has(object) &&
      !draft.effects.uncertain.has(object) &&
      !outlastsDecommission(object)
    ) {
      draft.block(
        'outside-inventory',
        `${titled(
          object,
        )} has to stay, but would go with its owner or release. ${why}`,
        object,
      );
    }
  }
  for (const claim of going
    .filter(PersistentVolumeClaim.is)
    .filter(({ deletionTimestamp }) => deletionTimestamp)) {
    const holder = claimHolders(draft.graph, claim).find(
      pod => !draft.effects.removal.has(pod),
    );
    if (holder)
      draft.block(
        'in-use',
        `${titled(claim)} is held by ${named(
          holder,
        )}, which is not part of the component.`,
        claim,
      );
  }
}

/** Adds all that goes, and gives the part of it that Flux removes. */
function addMembers(
  draft: Draft,
  { going, hookRemains }: Component,
): Set<ClusterObject> {
  const fluxObjects = going.filter(
    object => isGitOpsRoot(object) && !Application.is(object),
  );
  const tops = fluxObjects.filter(
    object =>
      !draft.graph
        .sourcesOf(object, 'manages')
        .some(manager => fluxObjects.includes(manager)),
  );
  addToRemoval(draft, tops);
  const takenByFlux = new Set(
    draft.effects.goes.filter(object => !tops.includes(object)),
  );
  addToRemoval(draft, going);
  const mountsOurs = (hook: ClusterObject) =>
    draft.graph.targetsOf(hook, 'mounts').some(claim => going.includes(claim));
  addToRemoval(draft, hookRemains.filter(mountsOurs), 'may go');
  return takenByFlux;
}

/** Nothing else is removed before the PreDelete hooks have run, though an operator is first told to stop repairing. */
function removePhase(
  draft: Draft,
  component: Component,
  thaw: DraftStep[],
  remove: (rest: Component) => DraftStep[],
): DraftStep[] {
  const live = liveApplicationsOf(draft, component);
  const all = applicationsOf(draft, component);
  const hooked = all.filter(hasPreDeleteHooks);
  const [before, after] =
    hooked.length > 0
      ? [
          { ...component, going: [] },
          { ...component, staying: [] },
        ]
      : [component];
  return [
    ...cooperativeSteps(draft, before),
    ...syncOffSteps(
      live,
      application =>
        `Make sure that nothing has turned the sync of ${named(
          application,
        )} on again.`,
    ),
    ...thaw,
    ...syncEndedSteps(live),
    ...approvalSteps(
      draft,
      all.filter(one => component.going.includes(one)),
    ),
    ...preDeleteSteps(hooked),
    ...(after ? cooperativeSteps(draft, after) : []),
    ...remove({
      ...component,
      going: component.going.filter(one => !hasPreDeleteHooks(one)),
    }),
  ];
}

function finalizeEffectsOf(
  draft: Draft,
  { staying }: Component,
): UnknownEffect[] {
  const later = draft.fork();
  for (const application of staying.filter(Application.is))
    noteArgoHooks(later, application);
  acknowledgeApprovals(later, staying);
  return [...later.unknownEffects.values()].filter(
    ({ name }) => !draft.unknownEffects.has(name),
  );
}

function plan(draft: Draft, selected: Component): void {
  const { graph, effects } = draft;
  const component = withHookedRootsGoing(draft, selected);
  const { roots, staying, going, spared, record, earlier } = component;
  if (roots.length === 0 && !earlier && !draft.confirmed) {
    draft.block(
      'not-applicable',
      `The component has no object in ${
        scopeOf(draft.request)
          ? 'the part of this cluster that was chosen'
          : 'this cluster'
      }.`,
    );
    return;
  }
  const parents = sharedParents(draft, component);
  // An Application that stays may still be deleted under us: by a parent, even one whose Git has dropped it, or by an operator.
  const mayCascade =
    parents.size > 0 ||
    staying.some(root => graph.sourcesOf(root, 'manages', 'owns').length > 0) ||
    roots.some(root => isCustomKind(root));
  const optOuts = optOutSteps(
    draft,
    [...going, ...(mayCascade ? staying : [])],
    object => spared.has(object),
  );
  if (mayCascade && !draft.confirmed?.isOfVersionOne)
    for (const application of staying.filter(Application.is))
      noteArgoHooks(draft, application);
  acknowledgeApprovals(draft, going);
  const access = keepFluxAccess(draft, parents.size > 0 ? going : []);
  const takenByFlux = addMembers(draft, component);
  addRecords(draft, component);
  guardInventory(draft, component);
  noteSpared(
    draft,
    record,
    [...spared].filter(([object]) => !effects.removal.has(object)),
  );
  if (mayCascade)
    effects.expose(
      [...spared.keys()].filter(PersistentVolumeClaim.is),
      'beside',
    );

  const teardown = teardownSteps(draft, component);
  const data = keepData(draft);
  const trial = trialSteps(draft, component);
  const marks = markDeletingSteps(draft, component);
  if (!draft.confirmed) {
    draft.dependents = dependentsOf(draft, component);
    draft.finalizeEffects = finalizeEffectsOf(draft, component);
  }
  const about = roots[0] ?? earlier?.removes[0];
  const lasting = effects.goes.filter(
    object =>
      !effects.isRoutine(graph, object) &&
      !isDeleteHook(object) &&
      !component.hookRemains.includes(object),
  );
  draft.steps.push(
    // What cannot be taken back, or says that it is being deleted, waits until a trial is over.
    ...(trial
      ? [
          ...inPhase('pause', trial.pause),
          ...inPhase(
            'trial',
            trial.wait,
            marks,
            optOuts,
            access.steps,
            trial.end,
          ),
        ]
      : [
          ...inPhase('pause', marks, stopSteps(component)),
          ...inPhase('retain', optOuts, access.steps),
        ]),
    ...inPhase('teardown', teardown),
    ...inPhase(
      'git',
      [...parents].map(([parent, members]) => {
        const wait = waitUntilOutOfGit(draft, parent, members);
        return { ...wait, why: sentences(wait.why, ...access.advice) };
      }),
    ),
    ...inPhase(
      'remove',
      removePhase(draft, component, trial?.thaw ?? [], rest =>
        removalSteps(draft, rest, takenByFlux, access.atRisk),
      ),
      reservationSteps(draft, data.reservable),
      data.afterRemoval,
      recordSteps(draft, component),
    ),
    ...inPhase(
      'verify',
      staying
        .filter(root => cooperativeKindOf(draft, root))
        .map(root => waitUntilReportsDeleted(draft, root)),
      about
        ? [
            waitUntilGone(about, effects.goes),
            {
              ...verifyStaysGone(about, [
                ...lasting,
                ...(earlier?.removes ?? []),
              ]),
              purpose: 'prove-deleted',
            },
          ]
        : [],
    ),
  );
}

/** Once the removal has begun, what is left of it may have lost its root, and only the confirmed plan knows of it. */
function earlierRemovalOf({
  graph,
  request: { decommissioned },
  confirmed,
}: Draft): EarlierRemoval | undefined {
  if (!confirmed?.isUnderWay(graph)) return decommissioned;
  const { removes, component } = confirmed.plan;
  return {
    component,
    removes: [
      ...(decommissioned?.removes ?? []),
      ...removes,
      ...(component?.roots ?? []),
    ],
  };
}

export const decommission: PlannableAction = {
  effect: 'delete',
  scope: 'component',
  options: ['skipTeardown', 'trialSeconds', 'environment', 'namespaces'],
  access: {
    sees: 'everything',
    needs: [
      ...need(['patch', 'delete'], [...rollingKinds, CronJob]),
      ...patchesMembers,
      ...deletesMembers,
      ...mayNeed('create', [Job]),
      ...savesLogs,
      ...readsSources,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch', 'delete'],
  },
  wording: { label: 'Decommission', title: 'Decommission' },
  plan: forComponent(plan, earlierRemovalOf),
  describeSuccess: (done, results, subject) => [
    `${subject} is deleted.`,
    describeRemoval(done),
    ...listing(
      'Its data is retained',
      done.volumes.flatMap(({ volume, holder, mustRetain }) =>
        volume && (holder || mustRetain) ? [volume] : [],
      ),
    ),
    ...listing(
      'These Secrets are kept with the data, and come back when it is reattached',
      done.steps.flatMap((step, at) =>
        'keeps' in step && results[at].state === 'done' ? [step.ref] : [],
      ),
    ),
  ],
};
