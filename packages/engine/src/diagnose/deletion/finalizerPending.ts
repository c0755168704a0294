import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { followLinks } from '../../cluster/graph/followLinks';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { isSpokenFor } from '../../cluster/health/isSupersededRun';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { digestOfName } from '../../model/Reference';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { complaintFacts, complaintsOf } from '../rule/complaintsOf';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { snapshotsHolding } from './claimHeldBySnapshot';
import { CLAIM_PROTECTION, claimHolders } from './claimHolders';
import { FINALIZER_GRACE, isOverdue } from './graces';
import { blockersOf } from './waitOf';

function hasRuleOfItsOwn(graph: ClusterGraph, object: ClusterObject): boolean {
  if (!PersistentVolumeClaim.is(object))
    return Pod.is(object) || Namespace.is(object) || Application.is(object);
  if (snapshotsHolding(graph, object).length > 0) return true;
  return (
    object.finalizers.includes(CLAIM_PROTECTION) &&
    (claimHolders(graph, object).length > 0 ||
      !graph.wasRead(Pod, object.namespace))
  );
}

function usersOf(graph: ClusterGraph, object: ClusterObject): ClusterObject[] {
  return AppProject.is(object)
    ? graph.list(Application).filter(({ spec }) => spec.project === object.name)
    : blockersOf(graph, object);
}

/** Any other complaint may be older than the deletion. */
const DELETION_ERROR =
  /delet|destroy|remov|clean ?up|finaliz|uninstall|prun|observe failed|connect failed/i;

function remedyOfDeletion(error: string): string {
  if (/not ?empty/i.test(error))
    return 'If its contents may go, empty it. To keep them, make the controller leave it behind, as `deletionPolicy: Orphan` does.';
  return /protect/i.test(error)
    ? 'Lifting that protection destroys what it guards, which may still be in use, so check first that the deletion was meant.'
    : 'Clear what the error names, after checking that the deletion was meant: the controller then finishes it.';
}

/** The same for objects that fail alike, and from one attempt to the next. */
function kindOfError(text: string, { name }: ClusterObject): string {
  return text
    .replaceAll(name, '')
    .replace(/\S*\d\S*/g, '')
    .slice(0, 200);
}

export const finalizerPending = defineRule({
  id: 'finalizer-pending',
  entries: {
    'deletion.finalizer-pending': {
      title: 'A finalizer does not finish',
      meaning:
        'The object has been terminating for more than 5 minutes, and none of the objects that it owns explains why. Objects in one namespace that have the same finalizers and the same error share one finding.',
      causes: [
        'Its controller fails to clean up something outside the cluster.',
        'Its controller was removed first.',
        'A volume or an Argo CD project is still in use.',
      ],
      fix: 'Read the controller’s log and fix the error that it reports. If you bring a missing controller back, it finishes every deletion that was waiting for it. If you remove the finalizer, the clean-up never happens.',
    },
  },
  check(object, context) {
    const { graph, now } = context;
    if (
      !object.deletionTimestamp ||
      object.finalizers.length === 0 ||
      hasRuleOfItsOwn(graph, object)
    )
      return undefined;
    const base = {
      code: 'deletion.finalizer-pending',
      severity: 'warning',
      stops: 'deleting',
      subject: object,
      since: object.deletionTimestamp,
    } as const;
    const awaited = usersOf(graph, object);
    const staying = awaited.filter(
      ({ deletionTimestamp }) => !deletionTimestamp,
    );
    if (awaited.length > 0 && staying.length === 0) {
      return {
        ...base,
        role: 'echo',
        waitsOn: awaited,
        summary: `${titled(object)} cannot finish deleting until ${listed(
          awaited.map(named),
        )} has gone.`,
        advice: '',
      };
    }
    if (!isOverdue(object, FINALIZER_GRACE, now)) return undefined;
    if (staying.length > 0) {
      return {
        ...base,
        chain: staying.slice(0, 1),
        summary: `${titled(object)} cannot finish deleting while ${listed(
          staying.map(named),
        )} still uses it.`,
        evidence: fact('Finalizers', object.finalizers.join(', ')),
        advice: sentences(
          'The deletion cannot be undone, and completes when its last user goes.',
          PersistentVolume.is(object) &&
            'Set the reclaim policy to Retain and back the data up before the claim is removed.',
        ),
      };
    }

    const since = object.deletionTimestamp;
    const needed = followLinks(graph, object, 'needs').filter(one =>
      isSpokenFor(one, context),
    );
    const complaints = [object, ...needed].flatMap(one =>
      complaintsOf(graph, one, { since }),
    );
    const [complaint] = complaints;
    const finalizers = listed(object.finalizers.map(code));
    const shared = {
      ...base,
      waitsOn: ifUnattended(object, context),
      // One dead controller leaves all its objects behind.
      cause: `${object.namespace ?? ''}/${[...object.finalizers]
        .sort()
        .join(',')}`,
      title: `Deletions wait for ${finalizers}.`,
      evidence: [
        ...complaintFacts(complaints),
        ...fact('Finalizers', object.finalizers.join(', ')),
      ],
    };
    const refusal = complaints.find(
      ({ from, text }) => from === 'event' || DELETION_ERROR.test(text),
    );
    if (refusal) {
      return {
        ...shared,
        // Events expire, so only the status can tell one error from another for good.
        cause:
          refusal.from === 'event'
            ? shared.cause
            : `${shared.cause}/${digestOfName(
                kindOfError(refusal.text, object),
              )}`,
        summary: `${titled(
          object,
        )} cannot finish deleting: its controller reports ${excerpt(
          refusal.text,
          240,
        )}.`,
        advice: `${remedyOfDeletion(
          refusal.text,
        )} Removing the finalizer ${finalizers} skips the clean-up, and leaves behind what it could not delete.`,
      };
    }
    return {
      ...shared,
      summary: sentences(
        `${titled(
          object,
        )} cannot finish deleting: it waits for the finalizer ${finalizers}.`,
        complaint && `Its controller says ${excerpt(complaint.text)}.`,
      ),
      advice:
        'Read the log of the controller behind the finalizer: it may be running and failing to clean something up. If it is gone, bringing it back resumes every deletion that it owes, so check first that they were meant. Removing the finalizer skips that clean-up for good.',
    };
  },
});
