import type { Neglect } from '../../cluster/health/gitops/neglectOf';
import { type Outage, outageOf } from '../../cluster/health/gitops/outageOf';
import { reconciledKinds } from '../../cluster/health/gitops/Reconciled';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { Application } from '../../cluster/kinds/argo/Application';
import { named, titled } from '../../cluster/kinds/named';
import type { Evidence } from '../../model/Finding';
import { code, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';

const entries = {
  'application.controller-stopped': {
    title: 'Argo CD has stopped looking',
    meaning:
      'The application controller has had no ready pod for 5 minutes, or an Application’s status is older than two refresh periods plus 20 minutes. The period is `timeout.reconciliation` in `argocd-cm`. If that ConfigMap could not be read, this is reported once the status of every Application for a destination is 12 hours old. All the Applications that the controller manages share one finding.',
    causes: [
      'The controller, or one of its shards, is down or hangs.',
      'It does not watch that namespace.',
      'The destination cluster’s Secret has the annotation `skip-reconcile`.',
    ],
    fix: 'Bring the controller back. It then syncs and deletes all that has been asked for meanwhile.',
  },
  'flux.controller-stopped': {
    title: 'A Flux controller has stopped looking',
    meaning:
      'The controller has had no ready pod for 5 minutes, or has ignored a new spec, revision or request for 20 minutes. It is also reported when a Kustomization’s last attempt is older than two of its intervals plus 20 minutes. All the objects that the controller manages share one finding.',
    causes: [
      'The controller is down, or all its workers hang.',
      'No controller serves that namespace or shard.',
    ],
    fix: 'Bring the controller back. It then applies and deletes all that has been asked for meanwhile.',
  },
} satisfies Entries;

const neglected: Record<Neglect['what'], string> = {
  refresh: 'has not been looked at since',
  'first-look': 'has had no status since its creation at',
  'new-spec': 'has had a spec that was not picked up since',
  'new-revision': 'has not tried the revision that its source fetched at',
  request: 'has not been reconciled as was requested at',
};

function proofOf({ witness, workloads }: Outage): Evidence[] {
  return [
    ...fact(
      'Neglected',
      witness &&
        `${witness.object.kind} ${witness.object.name} ${
          neglected[witness.neglect.what]
        } ${witness.neglect.since}`,
    ),
    ...workloads.flatMap(({ kind, name, spec, status }) =>
      fact(
        `${kind} ${name}`,
        `${status.readyReplicas ?? 0} of ${spec.replicas ?? 1} pods are ready`,
      ),
    ),
  ];
}

function whatToCheck({ state, workloads }: Outage): string {
  if (workloads.length > 0 && workloads.every(one => one.spec.replicas === 0))
    return `${titled(workloads[0])} is scaled to zero: scale it up again.`;
  return state === 'skipping'
    ? 'Read the controller’s log, and check that it has a free worker and watches this namespace.'
    : 'Check that the controller is running, read its log, and restart it if it hangs.';
}

export const controllerStopped = defineRule({
  id: 'gitops-controller-stopped',
  kinds: reconciledKinds,
  entries,
  check(object, context) {
    const outage = outageOf(object, context);
    if (!outage || outage.state === 'unproven') return undefined;
    const { controller, state, workloads, since } = outage;
    const isArgo = Application.is(object);
    const who = isArgo
      ? `Argo CD’s application controller in ${code(
          controller.namespace ?? '',
        )}`
      : `Flux’s ${code(controller.name)}`;
    const unwell = unwellAmong(workloads, context);
    const idle = workloads.filter(({ status }) => !status.readyReplicas);
    return {
      code: isArgo
        ? 'application.controller-stopped'
        : 'flux.controller-stopped',
      severity: 'warning',
      role: state === 'unready' ? 'echo' : 'symptom',
      stops: 'both',
      subject: object,
      cause: controller.id,
      title: `${who} has stopped looking at what it manages.`,
      waitsOn: unwell,
      chain: [...unwell, ...idle].slice(0, 1),
      summary: `${who} has stopped looking at ${named(object)}${
        state === 'skipping' ? '' : ' and all else that it manages'
      }. No change is applied, and the status may be out of date.`,
      evidence: proofOf(outage),
      advice: sentences(
        whatToCheck(outage),
        'It then applies and deletes all that has been asked for meanwhile, so check first that this is still wanted.',
        outage.witness?.neglect.isGuess &&
          'If Argo CD is only set to refresh this rarely, let its ConfigMap `argocd-cm` be read, which says so.',
      ),
      since,
    };
  },
});
