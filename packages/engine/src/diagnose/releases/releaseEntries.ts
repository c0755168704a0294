import type { FindingEntry } from '../rule/FindingEntry';

export const releaseEntries: FindingEntry[] = [
  {
    code: 'helm-release.missing-rollback-target',
    title: 'Nothing to roll back to',
    meaning:
      'An upgrade failed, and the history holds no working revision. Flux has stalled and never tries again, even after the workload recovers.',
    causes: [
      'The first install failed, and then an upgrade did.',
      'The history was lost, for example when the HelmRelease was created again. An earlier revision may then still be serving.',
    ],
    fix: 'Fix the workload, then force an upgrade. If that fails too and no revision is serving, uninstall once and let Flux install it again. The remediation strategy `uninstall` is safe only for a release that has no data and serves no volume.',
  },
  {
    code: 'helm-release.retries-exhausted',
    title: 'No retries left',
    meaning:
      'Every allowed install or upgrade failed, and Flux has stopped. The finding says whether a rollback is in effect.',
    causes: [
      'A workload did not become ready within the timeout.',
      'A hook or a test failed.',
      'The cause has passed, but time does not refill the retries.',
    ],
    fix: 'Fix the cause, then force and reset the release. A plain reconcile does nothing, and deleting the HelmRelease uninstalls it.',
  },
  {
    code: 'helm-release.rolled-back',
    title: 'A rollback is in effect',
    meaning:
      'An upgrade failed and Flux restored an earlier revision, so the cluster does not run what Git asks for. Retries remain.',
    causes: [
      'The new version does not become ready.',
      'It was only slower than the timeout.',
    ],
    fix: 'Roll forward. A rollback restores manifests and not data, so an old version may fail on a migrated database.',
  },
  {
    code: 'helm-release.pending-lock',
    title: 'Locked by an interrupted operation',
    meaning:
      'Helm refuses because another operation seems to be in progress, or its latest record is still pending 2 minutes past the timeout.',
    causes: [
      'The helm-controller was killed during an operation.',
      'Someone is running Helm by hand.',
    ],
    fix: 'Rule out a real operation. Flux 2.2 and later release the lock themselves; before that, roll back with Helm. Do not delete the release Secrets.',
  },
  {
    code: 'helm-release.frozen-uninstall',
    title: 'Frozen in an uninstall',
    meaning:
      "Helm's latest record is `uninstalling`, or Helm finds no deployed revision to upgrade. Flux has no way out of that state.",
    causes: ['An uninstall was interrupted.'],
    fix: 'Protect the data of what survives, then finish the uninstall with Helm. Forcing the release or creating it again does not help.',
  },
  {
    code: 'helm-release.keeps-failing',
    title: 'It fails on every retry',
    meaning:
      'Flux still retries, but has failed at least twice. One failure under `RetryOnFailure` raises nothing.',
    causes: [
      'Helm rejects the chart or its values.',
      'An object that survived an uninstall is in the way.',
    ],
    fix: 'Fix what Helm reports. Where the remediation is an uninstall, each retry is another one, so suspend a release that has data.',
  },
  {
    code: 'helm-release.failed',
    title: 'Flux cannot apply the release',
    meaning:
      'The release failed before Helm could act, or stalled for a reason other than its retries.',
    causes: [
      'A ConfigMap or Secret with values is missing.',
      'Access to a source or a cluster is denied.',
    ],
    fix: 'Correct what the message names.',
  },
  {
    code: 'helm-release.not-progressing',
    title: 'In progress for too long',
    meaning:
      'The release is still in progress, or untouched, 2 minutes past its timeout.',
    causes: ['The helm-controller is down, or has no free worker.'],
    fix: 'Check the helm-controller.',
  },
  {
    code: 'helm-release.source-not-ready',
    title: 'The chart does not arrive',
    meaning:
      'The release has waited more than 3 minutes for its source, and the source has no finding of its own.',
    causes: [
      'The source does not exist.',
      'The chart or its version does not.',
    ],
    fix: 'Correct the reference. Flux goes on by itself.',
  },
  {
    code: 'helm-release.dependency-not-ready',
    title: 'A dependency will never be ready',
    meaning:
      'The release waits for one that is missing or suspended (after 5 minutes), was not read (after 30), or in turn waits for it. An ordinary wait raises nothing, and a failing dependency gives the finding itself.',
    causes: ['A wrong name or namespace in `dependsOn`.', 'A cycle.'],
    fix: 'Correct `dependsOn`, or resume the dependency.',
  },
  {
    code: 'helm-release.dead-end-risk',
    title: 'Set up for the rollback dead end',
    meaning:
      'The release rolls back on a failed upgrade, and has no working revision yet. For information.',
    causes: [
      '`upgrade.remediation.retries` is set, and the first install has not succeeded.',
    ],
    fix: 'Get one revision deployed. A release without data is offered the `uninstall` strategy as a patch for Git.',
  },
  {
    code: 'helm-release.uninstall-risks-data',
    title: 'Remediation would uninstall a release with data',
    meaning:
      'The upgrade remediation is `uninstall`, and the release has volume claims or is a storage driver that serves volumes.',
    causes: ['The strategy was set while the release had no data.'],
    fix: 'Go back to `rollback`, or use `RetryOnFailure`.',
  },
];
