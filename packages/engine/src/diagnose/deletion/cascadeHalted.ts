import { argoSyncOptionsOf, cascadeOf } from '../../cluster/cascade';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { ifUnattended } from '../../cluster/health/gitops/outageOf';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { Application, isFrozen } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { named, titled } from '../../cluster/kinds/named';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { timeOf } from '../../model/util/time';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { currentDeletionError, hookPhaseOf, hooksOf } from './deleteHooks';
import { ERROR_GRACE, FINALIZER_GRACE, isOverdue } from './graces';
import { blockersOf } from './waitOf';

const entries = {
  'deletion.cascade-halted': {
    title: 'Argo CD does not finish deleting an Application',
    meaning:
      'The Application is still terminating after 5 minutes, or after one minute if the obstacle is known. If one of its objects or delete hooks is stuck, you get that object’s finding instead, with the Application at the start of its chain.',
    causes: [
      'A sync is still running.',
      'The annotation `skip-reconcile` is set.',
      'Its project is gone.',
      'A delete hook failed, or does not end.',
      'The stuck object is in another cluster, or of a kind that was not read.',
    ],
    fix: 'Remove the obstacle, once you know that the data may go. Removing the finalizer leaves the objects running.',
  },
  'deletion.awaiting-approval': {
    title: 'A deletion awaits approval',
    meaning:
      'Argo CD has stopped at an object marked `Delete=confirm`. This is deliberate, and only for information.',
    causes: ['Nobody has confirmed the deletion yet.'],
    fix: 'Confirm it in Argo CD.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

const APPROVAL = 'argocd.argoproj.io/deletion-approved';

type Reason = Partial<Problem<Code>> & { clause: string; advice: string };

function awaitsApproval(
  graph: ClusterGraph,
  application: Application,
): Reason | undefined {
  const gated = cascadeOf(graph, application).filter(object =>
    argoSyncOptionsOf(object).includes('Delete=confirm'),
  );
  const isGated =
    gated.length > 0 ||
    application.spec.syncPolicy?.syncOptions?.includes('Delete=confirm') ||
    application.status.resources?.some(
      resource => resource.requiresDeletionConfirmation,
    );
  if (
    !isGated ||
    timeOf(application.annotations[APPROVAL]) >=
      timeOf(application.deletionTimestamp)
  )
    return undefined;
  return {
    code: 'deletion.awaiting-approval',
    severity: 'info',
    chain: gated.slice(0, 1),
    clause: `it is awaiting approval${
      gated.length > 0 ? ` to delete ${listed(gated.map(named))}` : ''
    }`,
    advice: `This gate is deliberate. Confirm the deletion in Argo CD, or set the annotation ${code(
      APPROVAL,
    )} to the current time.`,
  };
}

/** What keeps Argo CD from even starting or ending the cascade. */
function ownObstacle(
  application: Application,
  { graph, now }: RuleContext,
): Reason | undefined {
  if (!isOverdue(application, ERROR_GRACE, now)) return undefined;
  if (isFrozen(application)) {
    return {
      clause:
        'its annotation `argocd.argoproj.io/skip-reconcile` also stops its finalizers',
      advice:
        'Remove the annotation. The cascade then runs, so check first that its data may go.',
    };
  }
  const error = currentDeletionError(graph, application);
  const { project } = application.spec;
  if (
    project &&
    graph.wasRead(AppProject) &&
    !graph.list(AppProject).some(({ name }) => name === project)
  ) {
    return {
      clause: `its project ${code(project)} no longer exists`,
      evidence: conditionFacts(error),
      advice:
        'Create the AppProject again, and delete it only after its Applications.',
    };
  }
  if (error) {
    const phase = hookPhaseOf(application);
    const hooks = phase ? hooksOf(graph, application, phase) : [];
    return {
      clause: `Argo CD reports ${excerpt(error.message ?? 'a deletion error')}`,
      evidence: conditionFacts(error),
      // Argo CD replaces a failed hook every few seconds, which would end a finding about that.
      ...(phase && { role: 'lasting', stops: 'both', waitsOn: hooks }),
      chain: hooks.filter(Job.is).slice(0, 1),
      advice:
        'Fix what it reports; Argo CD keeps trying. A failed delete hook has to be corrected in Git.',
    };
  }
  if (
    !application.spec.operation ||
    !isOverdue(application, FINALIZER_GRACE, now)
  )
    return undefined;
  return {
    clause:
      'a sync is still running, and Argo CD deletes nothing until it ends',
    evidence: fact('Sync', application.status.operationState?.message),
    advice: 'Terminate the sync in Argo CD.',
  };
}

function awaitsHooks(
  application: Application,
  context: RuleContext,
): Reason | undefined {
  const phase = hookPhaseOf(application);
  const hooks = phase
    ? unwellAmong(hooksOf(context.graph, application, phase), context)
    : [];
  if (hooks.length === 0) return undefined;
  return {
    role: isOverdue(application, FINALIZER_GRACE, context.now)
      ? 'symptom'
      : 'echo',
    stops: 'both',
    waitsOn: hooks,
    chain: hooks.slice(0, 1),
    clause: `it waits for its ${phase} hook, ${listed(hooks.map(named))}`,
    advice:
      'Argo CD sets a delete hook no time limit. See why it does not end; if it never can, correct it in Git and delete it, and Argo CD creates it again.',
  };
}

function unexplained(graph: ClusterGraph, application: Application): Reason {
  const unread = inventoryOf(graph, application).filter(
    ref => !graph.of(ref).wasRead(ref, ref.namespace),
  );
  const evidence = fact('Finalizers', application.finalizers.join(', '));
  const onlyHooks = application.finalizers.every(finalizer =>
    /^(pre|post)-delete-finalizer/.test(finalizer),
  );
  if (!graph.destinationOf(application)) {
    const { server, name } = application.spec.destination ?? {};
    const cluster = `the cluster ${code(name ?? server ?? '')}`;
    return {
      clause: onlyHooks
        ? `it waits for its delete hooks (${listed(
            application.finalizers.map(code),
          )}) in ${cluster}`
        : 'its objects are in another cluster, where one of them may be stuck',
      evidence: [...evidence, ...fact('Destination', name ?? server)],
      advice: `Look for ${
        onlyHooks ? 'a hook Job' : 'a terminating object'
      } in ${cluster}, and check that Argo CD can reach it. Unreachable is not the same as gone: only once that cluster is confirmed gone, upgrade Argo CD or remove exactly that finalizer.`,
    };
  }
  if (onlyHooks) {
    return {
      clause: `it waits for its delete hooks (${listed(
        application.finalizers.map(code),
      )})`,
      evidence,
      advice:
        'Look at the hook Jobs, and at the log of the Argo CD application controller.',
    };
  }
  return {
    clause:
      unread.length > 0
        ? `it may be waiting for ${listed(
            unread.map(named),
            'or',
          )}, which could not be read`
        : 'none of its objects is being deleted',
    evidence,
    advice:
      'Check that the Argo CD application controller is running, and read its log. Removing the finalizer would leave the objects running with nobody to own them.',
  };
}

export const cascadeHalted = defineRule({
  id: 'argo-cascade-halted',
  kinds: [Application],
  entries,
  check(application, context) {
    if (!application.deletionTimestamp || application.finalizers.length === 0)
      return undefined;
    const { graph, now } = context;
    const terminating = blockersOf(graph, application);
    const waiting: Reason | undefined =
      terminating.length > 0
        ? {
            role: 'echo',
            waitsOn: terminating,
            clause: `Argo CD deletes nothing more while ${listed(
              terminating.map(named),
            )} is terminating`,
            advice: '',
          }
        : undefined;
    const overdue = (): Reason | undefined =>
      isOverdue(application, FINALIZER_GRACE, now)
        ? {
            ...unexplained(graph, application),
            waitsOn: ifUnattended(application, context),
          }
        : undefined;
    const found =
      ownObstacle(application, context) ??
      awaitsHooks(application, context) ??
      waiting ??
      awaitsApproval(graph, application) ??
      overdue();
    if (!found) return undefined;

    const { clause, ...reason } = found;
    const survivors = cascadeOf(graph, application).filter(
      object =>
        isWorkload(object) && !Job.is(object) && !object.deletionTimestamp,
    );
    return {
      code: 'deletion.cascade-halted',
      severity: 'warning',
      stops: 'deleting',
      subject: application,
      summary: sentences(
        `${titled(application)} cannot finish deleting: ${clause}.`,
        survivors.length > 0 &&
          `Still running: ${listed(survivors.map(named))}.`,
      ),
      since: application.deletionTimestamp,
      ...reason,
    };
  },
});
