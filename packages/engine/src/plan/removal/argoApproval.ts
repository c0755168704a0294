import { argoSyncOptionsOf } from '../../cluster/cascade';
import { Application } from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import {
  formatRef,
  keyWithinCluster,
  type Ref,
  refKey,
  toRef,
} from '../../model/Ref';
import { code, listed } from '../../model/util/wording';
import type { Draft, DraftPatch } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import { hasHooksToRun } from './argoHooks';

const CONFIRM = 'Delete=confirm';
const APPROVAL = 'argocd.argoproj.io/deletion-approved';
/** An approval counts only if it is not older than the deletion, whose time no plan can know. */
const AFTER_ANY_DELETION = '9999-12-31T00:00:00Z';

function asksForAll({ spec }: Application): boolean {
  return spec.syncPolicy?.syncOptions?.includes(CONFIRM) ?? false;
}

/** Argo CD's list also knows of a mark that is only in Git. */
function listedAsAsking({ status }: Application): Ref[] {
  return (status.resources ?? []).flatMap(
    ({ group = '', kind = '', namespace, name = '', ...entry }) =>
      entry.requiresDeletionConfirmation
        ? { group, kind, namespace, name }
        : [],
  );
}

function isApproved({ annotations, deletionTimestamp }: Application): boolean {
  return (
    Date.parse(annotations[APPROVAL] ?? '') >=
    Date.parse(deletionTimestamp ?? AFTER_ANY_DELETION)
  );
}

function nameOfApproval(object: ClusterObject): string {
  return `approve ${formatRef(object)}`;
}

/** Each object that Argo CD would not delete without an approval is acknowledged by name, whoever deletes it. */
export function acknowledgeApprovals(
  draft: Draft,
  objects: readonly ClusterObject[],
): void {
  if (draft.confirmed?.isOfVersionOne) return;
  const ask = (object: ClusterObject, what: string) =>
    draft.cannotForesee(
      nameOfApproval(object),
      `${what}, so Argo CD would wait for an approval. Acknowledging this gives that approval.`,
    );
  for (const object of objects.filter(one => !one.deletionTimestamp)) {
    const managers = draft.graph
      .sourcesOf(object, 'manages')
      .filter(Application.is);
    const options = argoSyncOptionsOf(object);
    const isListed = managers.some(
      manager =>
        !asksForAll(manager) &&
        listedAsAsking(manager).some(
          ref => refKey(ref) === keyWithinCluster(object),
        ),
    );
    // A shared parent's prune is what the operation takes the place of.
    const asksBeforePrune = managers.some(
      manager =>
        !objects.includes(manager) &&
        !draft.targets.includes(manager) &&
        [...options, ...(manager.spec.syncPolicy?.syncOptions ?? [])].find(
          option => option.startsWith('Prune='),
        ) === 'Prune=confirm',
    );
    if (options.includes(CONFIRM) || isListed)
      ask(object, `${titled(object)} is marked ${code(CONFIRM)}`);
    else if (asksBeforePrune)
      ask(object, `${titled(object)} falls under ${code('Prune=confirm')}`);
    // An Application's own setting also covers the hooks that it is yet to make.
    const isHooked =
      Application.is(object) && hasHooksToRun(object, 'PreDelete');
    for (const application of isHooked ? [object, ...managers] : managers)
      if (asksForAll(application))
        ask(
          application,
          `${titled(application)} sets ${code(CONFIRM)} for all of its objects`,
        );
  }
}

/** Without it the Application's own cascade would halt, and Argo CD would not say why. */
export function approvalSteps(
  { graph, unknownEffects }: Draft,
  applications: readonly Application[],
): DraftPatch[] {
  const isAcknowledged = (object: ClusterObject) =>
    unknownEffects.has(nameOfApproval(object));
  return applications
    .filter(
      application =>
        !isApproved(application) &&
        ((asksForAll(application) && isAcknowledged(application)) ||
          graph.targetsOf(application, 'manages').some(isAcknowledged)),
    )
    .map(application => ({
      verb: 'patch',
      purpose: 'remove',
      irreversible: false,
      undo: 'restore',
      optional: true,
      ref: toRef(application),
      why: `Approve the deletion of ${named(application)} in Argo CD.`,
      patch: [
        testIdentity(application),
        ...setAnnotations({ [APPROVAL]: AFTER_ANY_DELETION }),
      ],
    }));
}

/** Says what the Application's cascade waits to have approved, if anything. */
export function awaitedApprovalOf(
  application: Application,
): string | undefined {
  const asking = isApproved(application) ? [] : listedAsAsking(application);
  return asking.length > 0
    ? `Argo CD deletes nothing more of ${named(
        application,
      )} until someone confirms the deletion there, because of ${code(
        CONFIRM,
      )} on ${listed(asking.map(named))}.`
    : undefined;
}

/** For an action that sets a cascade going and gives no approval itself. */
export function warnOfMissingApproval(
  draft: Draft,
  application: Application,
  cascade: readonly ClusterObject[],
): void {
  const isAcknowledged = [application, ...cascade].some(object =>
    draft.unknownEffects.has(nameOfApproval(object)),
  );
  const message = awaitedApprovalOf(application);
  if (message && cascade.length > 0 && !isAcknowledged)
    draft.warn('approval-needed', message, application);
}
