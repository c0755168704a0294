import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { falseCondition } from '../../model/util/conditions';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { CLAIM_PROTECTION, claimHolders } from './claimHolders';
import { FINALIZER_GRACE, isOverdue } from './graces';
import { blockersOf } from './waitOf';

function hasRuleOfItsOwn(graph: ClusterGraph, object: ClusterObject): boolean {
  if (!PersistentVolumeClaim.is(object))
    return Pod.is(object) || Namespace.is(object) || Application.is(object);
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

export const finalizerPending = defineRule({
  id: 'finalizer-pending',
  entries: {
    'deletion.finalizer-pending': {
      title: 'A finalizer does not finish',
      meaning:
        'The object has been terminating for more than 5 minutes, and nothing below it explains why. Objects of one namespace with the same finalizers are one finding.',
      causes: [
        'Its controller fails to clean up something outside the cluster.',
        'Its controller was removed first.',
        'A volume or an Argo CD project is still in use.',
      ],
      fix: "Read the controller's log and clear what it trips over. Bringing a controller back resumes every deletion that it owes. Removing the finalizer skips the clean-up for good.",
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

    const notReady = falseCondition(object, 'Ready');
    const warning = graph
      .eventsOf(object)
      .find(
        ({ spec }) =>
          spec.type === 'Warning' &&
          (spec.lastSeen ?? '') >= (object.deletionTimestamp ?? ''),
      );
    const complaint = notReady?.message ?? warning?.spec.message;
    return {
      ...base,
      waitsOn: ifUnattended(object, context),
      // One dead controller leaves all its objects behind.
      cause: `${object.namespace ?? ''}/${[...object.finalizers]
        .sort()
        .join(',')}`,
      summary: sentences(
        `${titled(
          object,
        )} cannot finish deleting: it waits for the finalizer ${listed(
          object.finalizers.map(code),
        )}.`,
        complaint && `Its controller says ${excerpt(complaint)}.`,
      ),
      evidence: [
        ...fact('Finalizers', object.finalizers.join(', ')),
        ...conditionFacts(notReady),
        ...fact(warning?.spec.reason ?? 'Event', warning?.spec.message),
      ],
      advice:
        'Read the log of the controller behind the finalizer: it may be running and failing to clean something up. If it is gone, bringing it back resumes every deletion that it owes, so check first that they were meant. Removing the finalizer skips that clean-up for good.',
    };
  },
});
