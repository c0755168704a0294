import { Application } from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import type { Confirmed } from '../draft/Confirmed';
import type { Draft, DraftStep } from '../draft/Draft';
import { hasHooksToRun } from '../removal/argoHooks';
import type { Component } from './componentOf';

/** A backup may take long. A hook that keeps failing ends the wait sooner. */
const HOOK_TIMEOUT_SECONDS = 60 * 60;

export function hasPreDeleteHooks(
  object: ClusterObject,
): object is Application {
  return Application.is(object) && hasHooksToRun(object, 'PreDelete');
}

/** Argo CD runs PreDelete hooks only when the Application is deleted, so such a root cannot stay for `finalize`. */
export function withHookedRootsGoing(
  { graph, confirmed }: Draft,
  component: Component,
): Component {
  // A removal that began without the root is too far on for its hooks.
  const hooked: ClusterObject[] = component.staying
    .filter(Application.is)
    .filter(root =>
      confirmed?.removes(root)
        ? true
        : hasPreDeleteHooks(root) &&
          !confirmed?.isOfVersionOne &&
          !confirmed?.isUnderWay(graph),
    );
  return {
    ...component,
    staying: component.staying.filter(root => !hooked.includes(root)),
    going: [...hooked, ...component.going],
  };
}

/** A parent that syncs the Application takes its hook finalizers off, until Argo CD next looks. Deleting it then would skip the hooks. */
export function requireHookFinalizer(
  draft: Draft,
  { pending: [step, next] }: Confirmed,
): void {
  if (step?.verb !== 'delete' || next?.verb !== 'wait') return;
  const root = next.until.type === 'hooks-ended' && draft.graph.find(step.ref);
  // That is no answer, and the step is tried again.
  if (
    root &&
    Application.is(root) &&
    !root.deletionTimestamp &&
    !hasHooksToRun(root, 'PreDelete')
  )
    draft.block(
      'incomplete-read',
      `${titled(
        root,
      )} has lost the finalizer that runs its PreDelete hooks. Refresh it in Argo CD. If the hooks have left Git, cancel and decommission again.`,
      root,
    );
}

function waitForPreDeleteHooks(application: Application): DraftStep {
  return {
    verb: 'wait',
    ref: toRef(application),
    why: `Wait until the PreDelete hooks of ${named(
      application,
    )} have succeeded.`,
    until: { type: 'hooks-ended' },
    timeoutSeconds: HOOK_TIMEOUT_SECONDS,
  };
}

/** `applications` come parents first: a parent's hooks may need what its children run. */
export function preDeleteSteps(
  applications: readonly Application[],
): DraftStep[] {
  return applications.flatMap(application => {
    const wait = waitForPreDeleteHooks(application);
    if (application.deletionTimestamp) return [wait];
    return [
      {
        verb: 'delete',
        ref: toRef(application),
        why: `Delete ${named(
          application,
        )} first, so that its PreDelete hooks run while its objects still exist. Argo CD then deletes those.`,
        propagation: 'Background',
      },
      wait,
    ];
  });
}
