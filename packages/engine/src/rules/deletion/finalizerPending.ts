import { CLAIM_PROTECTION, claimHolders } from '../../deletion/claimHolders';
import { FINALIZER_GRACE, isOverdue } from '../../deletion/graces';
import { blockersOf } from '../../deletion/waitOf';
import { conditionFacts, fact } from '../../evaluation/evidence';
import type { Rule } from '../../evaluation/Rule';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import { Application, AppProject } from '../../kinds/argo';
import { Namespace } from '../../kinds/cluster';
import { PersistentVolume, PersistentVolumeClaim } from '../../kinds/storage';
import { Pod } from '../../kinds/workloads';
import type { ClusterObject } from '../../model/ClusterObject';
import { falseCondition } from '../../util/conditions';
import {
  code,
  excerpt,
  listed,
  named,
  sentences,
  titled,
} from '../../util/wording';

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

export const finalizerPending: Rule = {
  id: 'finalizer-pending',
  check(object, { graph, now }) {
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
};
