import type { FindingEntry } from '../rule/FindingEntry';

export const workloadEntries: FindingEntry[] = [
  {
    code: 'job.failed',
    title: 'A Job has failed',
    meaning:
      'The Job has the condition Failed. For a CronJob only the runs since the last success count, as one finding.',
    causes: [
      'Its container exited with an error or ran out of memory.',
      'It ran past its deadline.',
    ],
    fix: 'Fix what the pod reports, then run the Job again. With `restartPolicy: OnFailure` the pod is deleted, so look in your log store.',
  },
  {
    code: 'job.stuck-stopping',
    title: 'A Job does not end',
    meaning:
      'Its outcome is decided, but a pod is left 2 minutes after its grace period.',
    causes: ['The node of the pod is down.', 'A finalizer holds the pod.'],
    fix: 'Repair the node or free the pod. Another deadline changes nothing.',
  },
  {
    code: 'job.overrunning',
    title: 'A Job runs far too long',
    meaning:
      'It is active 5 minutes past its deadline, or has run three times as long as the longest kept success of its CronJob, and at least 30 minutes longer.',
    causes: ['The work hangs or has grown.', 'The controller manager is down.'],
    fix: 'Read its log. If it hangs, delete the Job and set `activeDeadlineSeconds`.',
  },
  {
    code: 'job.rerun-by-gitops',
    title: 'GitOps reruns a Job for ever',
    meaning:
      'A Job that a Kustomization or an Application applies has a TTL and is no hook. It is only information where the Application does not sync by itself.',
    causes: ['The TTL removes the Job, and GitOps restores it.'],
    fix: 'Drop `ttlSecondsAfterFinished`, or make the Job an Argo CD hook with a delete policy.',
  },
  {
    code: 'job.queue-problem',
    title: 'The queue of a Job reports a problem',
    meaning:
      'A Job waits for Kueue or another controller, and its newest event has been a warning for 5 minutes.',
    causes: ['The queue or its cluster is missing or misconfigured.'],
    fix: 'Fix what the queue reports. Do not resume the Job by hand.',
  },
  {
    code: 'cron-job.missed-run',
    title: 'A CronJob missed a run',
    meaning:
      'A run was due more than 5 minutes ago. Without `spec.timeZone`, UTC is assumed unless the last start shows another offset. It is only information where a resume or an edit could explain it.',
    causes: [
      'The controller manager was down.',
      '`startingDeadlineSeconds` is too short.',
    ],
    fix: 'Check the controller manager, raise the starting deadline and set `spec.timeZone`. The CronJob need not be recreated.',
  },
  {
    code: 'cron-job.blocked',
    title: 'A run blocks the ones after it',
    meaning:
      'Under Forbid, one run has gone on for over an hour and twice as long as earlier ones, and has cost 3 runs or lasted a day. If the run has a finding of its own, this is part of it.',
    causes: ['The run hangs or never started.'],
    fix: 'Find out why the run does not end, then delete its Job. The next may start at once.',
  },
  {
    code: 'cron-job.always-replaced',
    title: 'Every run is replaced before it ends',
    meaning:
      'Under Replace, at least 3 runs in a row have neither succeeded nor left a failed Job.',
    causes: ['The work takes longer than the interval.'],
    fix: 'Speed the work up, run it less often, or use Forbid.',
  },
  {
    code: 'cron-job.job-not-created',
    title: 'A CronJob cannot create its Job',
    meaning:
      'A run is due, and the API server has refused its Job for a minute.',
    causes: [
      'A quota on Jobs is used up.',
      'An admission webhook denies it or is down.',
    ],
    fix: 'Supply what the refusal asks for. The controller tries again.',
  },
  {
    code: 'cron-job.unknown-time-zone',
    title: 'A CronJob has an unknown time zone',
    meaning: 'Its zone is not in the IANA database, so it starts no runs.',
    causes: ['The name is misspelt.'],
    fix: 'Correct `spec.timeZone`.',
  },
  {
    code: 'workload.pod-not-created',
    title: 'No pod is created',
    meaning:
      'Pods have been refused for a minute, or for 5 if some exist. A Job that has had no pod for 5 minutes is reported even without a reason.',
    causes: [
      'The service account is missing.',
      'A quota is used up.',
      'Pod Security or an admission webhook refuses the pod.',
    ],
    fix: 'Supply the prerequisite. The controller tries again, and more nodes do not help.',
  },
  {
    code: 'workload.rollout-stalled',
    title: 'A rollout has stalled',
    meaning:
      'The Deployment is past its progress deadline, and no finding on its pods explains that.',
    causes: ['Its new pods do not become ready in time.'],
    fix: 'Look at the newest pods, then fix the template or roll back in Git.',
  },
  {
    code: 'workload.unavailable',
    title: 'A workload stays short of pods',
    meaning:
      'Fewer pods are ready than it wants, nothing has changed for 15 minutes, and no pod explains it.',
    causes: ['Its pods could not be read.', 'Its controller creates none.'],
    fix: 'Look at its pods and events, then at admission and the controller manager.',
  },
  {
    code: 'workload.dangling-address',
    title: 'A variable names a Service that is not there',
    meaning:
      'An environment variable names a Service or port that does not exist, in a workload older than 2 minutes. A short name that resembles no Service may be external, and is only information.',
    causes: [
      'The Service was renamed or is in another namespace.',
      'The variable has the port of the pods, not of the Service.',
    ],
    fix: 'Correct the variable. The finding gives the nearest match.',
  },
  {
    code: 'workload.log-alert',
    title: 'A workload logged its alert text',
    meaning:
      'The log tail of one of its 3 newest pods holds the literal text of its `reconciliation-health/log-alert` annotation. Only those who may act on the workload see the line.',
    causes: ['The program reports a failure that leaves no trace in the API.'],
    fix: 'Fix what the line reports. The finding clears an hour after the last match, or when its pods have been replaced and their successors have none.',
  },
  {
    code: 'workload.log-unreadable',
    title: 'A log alert cannot be checked',
    meaning: 'The workload asks for a log alert, but reading its log failed.',
    causes: ['The plugin may not get `pods/log`.', 'The node does not answer.'],
    fix: 'Grant the right, or remove the annotation.',
  },
  {
    code: 'pod.unschedulable',
    title: 'No node takes a pod',
    meaning:
      'The pod has waited a minute for a kind of node that does not exist, 5 minutes for any other reason, or 15 while a scale-up or a preemption is under way. Workloads of one namespace that ask for the same missing kind of node are one finding.',
    causes: [
      'No node has the labels that it selects.',
      'The nodes are tainted, cordoned or full.',
      'Its volume is tied to a zone without room.',
      'Pod affinity or anti-affinity rules out every node.',
    ],
    fix: 'Relax the constraint that the finding names, or add a node that meets them all. Do not delete a claim to move a pod.',
  },
  {
    code: 'pod.scheduling-gated',
    title: 'A pod stays gated',
    meaning: 'A scheduling gate has held the pod for an hour.',
    causes: [
      'The controller that lifts the gate is down, or its queue is full.',
    ],
    fix: 'Check that controller.',
  },
  {
    code: 'pod.claim-unusable',
    title: 'A pod has no claim to mount',
    meaning:
      'The pod has waited a minute for a claim that is missing or being deleted.',
    causes: ['The name is wrong.', 'The claim was deleted.'],
    fix: 'Correct the name or create the claim. If it held data, retain and reuse its volume.',
  },
  {
    code: 'pod.missing-config',
    title: 'A Secret, ConfigMap or key is missing',
    meaning:
      'The pod has waited a minute for it. Secrets are never read; the kubelet says what is missing.',
    causes: [
      'It was never created, or is in another namespace.',
      'The operator that writes it is failing.',
    ],
    fix: 'Create it or correct the reference. The kubelet tries again.',
  },
  {
    code: 'pod.multi-attach',
    title: 'A volume is attached to another node',
    meaning:
      'The pod has waited 2 minutes for a ReadWriteOnce volume that a pod on another node uses, or 7 if that pod is going or gone.',
    causes: [
      'A rolling update starts the new pod before it stops the old.',
      'Two workloads share a claim.',
    ],
    fix: 'Use the strategy `Recreate` or `maxSurge: 0`. Leave the claim and its attachment alone.',
  },
  {
    code: 'pod.mount-failed',
    title: 'A volume does not mount',
    meaning:
      'Attaching or mounting still fails 5 minutes after the pod got its node.',
    causes: [
      'The storage driver does not run on the node.',
      'The disk or its server cannot be reached.',
    ],
    fix: 'Fix what the kubelet reports, and keep the claim.',
  },
  {
    code: 'pod.image-pull',
    title: 'An image cannot be pulled',
    meaning:
      'Pulling has failed for 30 seconds. All pods of a namespace with that image are one finding.',
    causes: ['The name or tag is wrong.', 'The registry refuses access.'],
    fix: 'Correct the image or the pull secret. After fixing a CronJob, delete its old Job, which keeps the old template.',
  },
  {
    code: 'pod.init-failing',
    title: 'An init container keeps failing',
    meaning:
      'It has restarted 3 times or backed off for 3 minutes, or at least 2 pods of a Job have each failed in it.',
    causes: ['A secret or a service that it needs is missing.'],
    fix: 'Fix what the init container reports.',
  },
  {
    code: 'pod.crash-loop',
    title: 'A container keeps crashing',
    meaning:
      'It has restarted 3 times without a stable run, or backed off for 3 minutes.',
    causes: ['The program fails at its start.', 'It runs out of memory.'],
    fix: 'Read `kubectl logs --previous`, and fix what it reports.',
  },
  {
    code: 'pod.not-starting',
    title: 'A pod has a node but does not start',
    meaning:
      'A container could not be created for a minute, the sandbox for 5, nothing has started for 15, or an init container has run for 30.',
    causes: [
      'The command or the security context is wrong.',
      'The network plugin fails.',
      'An init container waits for something.',
    ],
    fix: 'Fix what the kubelet or the init container reports.',
  },
  {
    code: 'pod.not-ready',
    title: 'A pod does not become ready',
    meaning:
      'It has run for 10 minutes without being ready, or as long as its probes allow if that is more. Pods of Jobs are left out.',
    causes: [
      'The readiness probe is wrong.',
      'A dependency is down.',
      'A readiness gate is not met.',
    ],
    fix: 'Check the probe, and read the log of the container.',
  },
  {
    code: 'pod.sidecar-outlives-work',
    title: 'A sidecar outlives the work',
    meaning:
      'The work ended 2 minutes ago and only sidecars still run. A container that is neither injected nor named like a sidecar gets an hour.',
    causes: ['A proxy or an agent runs as an ordinary container.'],
    fix: 'Make it a native sidecar, tell it to quit, or turn injection off. Deleting the pod runs the work again.',
  },
  {
    code: 'pod.failed',
    title: 'A pod without an owner has failed',
    meaning: 'Its phase is Failed, and nothing will replace it.',
    causes: ['Its container exited with an error.', 'It was evicted.'],
    fix: 'Fix what it reports and create it again.',
  },
  {
    code: 'node.not-ready',
    title: 'A node is down',
    meaning:
      'A node that has pods has not been ready for 5 minutes. All its pods are one finding.',
    causes: ['The machine, its kubelet or its network has failed.'],
    fix: 'Bring it back, or delete the Node once the machine is certainly off. Do not force its pods away before that.',
  },
  {
    code: 'claim.unbound',
    title: 'A volume claim gets no volume',
    meaning:
      'It has been Pending for 5 minutes, or for one if its storage class is missing. Waiting for a first consumer does not count.',
    causes: [
      'The storage class does not exist.',
      'The provisioner is down or fails.',
      'No existing volume matches.',
    ],
    fix: 'Create the class, repair the provisioner or supply a volume.',
  },
  {
    code: 'claim.lost',
    title: 'A volume claim has lost its volume',
    meaning: 'The phase of the claim is Lost.',
    causes: ['Its PersistentVolume was deleted, or bound to another claim.'],
    fix: 'Recreate the PersistentVolume for the disk, or restore a backup. A new claim starts empty.',
  },
  {
    code: 'volume.failed',
    title: 'A volume could not be reclaimed',
    meaning: 'The phase of the volume is Failed.',
    causes: ['The storage driver could not delete the disk.'],
    fix: 'Set the reclaim policy to Retain if the data is wanted, then fix what the driver reports.',
  },
  {
    code: 'disruption-budget.failed',
    title: 'A disruption budget cannot count its pods',
    meaning:
      'A PodDisruptionBudget has reported `SyncFailed` for 5 minutes, and blocks node drains. Budgets are not watched, so this shows only for one in a file given to the CLI.',
    causes: [
      'It selects pods without a scalable controller, such as those of a Job.',
    ],
    fix: 'Narrow its selector, or use a whole number in `minAvailable`.',
  },
];
