import { argoManagerOf, fluxManagersOf } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import { Job } from '../../cluster/kinds/workloads/Job';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';

export const jobRerunByGitOps = defineRule({
  id: 'job-rerun-by-gitops',
  kinds: [Job],
  entries: {
    'job.rerun-by-gitops': {
      title: 'GitOps reruns a Job for ever',
      meaning:
        'A Kustomization or an Application applies a Job that has a TTL and is not a hook. Each time the TTL removes the Job, it is created and run again. This is only information if the Application does not sync automatically.',
      causes: ['The TTL removes the Job, and GitOps restores it.'],
      fix: 'Drop `ttlSecondsAfterFinished`, or make the Job an Argo CD hook with a delete policy.',
    },
  },
  check(job, { graph }) {
    const {
      annotations,
      spec: { ttlSecondsAfterFinished: ttl },
    } = job;
    const isHook =
      annotations['argocd.argoproj.io/hook'] ?? annotations['helm.sh/hook'];
    const isIgnored =
      annotations['kustomize.toolkit.fluxcd.io/reconcile'] === 'disabled';
    if (ttl === undefined || isHook || isIgnored || job.owners.length > 0)
      return undefined;

    const manager = graph
      .sourcesOf(job, 'manages')
      .find(one => Application.is(one) || Kustomization.is(one));
    const tracker = argoManagerOf(job);
    const ref =
      manager ??
      fluxManagersOf(job).find(({ kind }) => kind === Kustomization.kind) ??
      (tracker && { kind: Application.kind, name: tracker.name });
    if (
      !ref ||
      manager?.deletionTimestamp ||
      (manager && Kustomization.is(manager) && manager.spec.suspend)
    )
      return undefined;
    const waitsForSync =
      manager && Application.is(manager) && !manager.spec.syncPolicy?.automated;
    return {
      code: 'job.rerun-by-gitops',
      severity: waitsForSync ? 'info' : 'warning',
      stops: 'nothing',
      subject: job,
      chain: manager && [manager],
      summary: `${titled(
        job,
      )} runs again and again: its TTL removes it ${ttl} seconds after it ends, and ${named(
        ref,
      )} recreates it${waitsForSync ? ' at the next sync' : ''}.`,
      evidence: fact('ttlSecondsAfterFinished', ttl),
      advice: `Drop \`ttlSecondsAfterFinished\` in Git${
        ref.kind === Application.kind
          ? ', or make the Job a hook with a delete policy'
          : ''
      }. Deleting the Job only runs it again.`,
    };
  },
});
