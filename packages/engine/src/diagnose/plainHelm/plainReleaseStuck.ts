import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  type HelmRun,
  helmRunOf,
  lastWriteOf,
  statusOf,
} from '../../cluster/helmRunOf';
import { Secret } from '../../cluster/kinds/core/Secret';
import { titled } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { hooksOf } from '../../cluster/plainReleaseHooks';
import {
  coreOf,
  type PlainRelease,
  plainReleaseOf,
  releaseNamed,
} from '../../cluster/plainReleasesIn';
import type { StoredRevision } from '../../cluster/storedRevisionsOf';
import { refKey } from '../../model/Ref';
import { formatDuration, timeOf } from '../../model/util/time';
import { code, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';

const MAX_SHOWN_REVISIONS = 5;

const entries = {
  'helm-release.plain-failed': {
    title: 'The last Helm run failed',
    meaning:
      'The latest revision of a release that was installed with plain Helm is `failed`. No controller will try again. The finding stays while the next run is under way.',
    causes: [
      'A workload did not become ready within the timeout, or a hook failed.',
      'The API server refused an object.',
      'The run was cancelled, or the release was unlocked.',
    ],
    fix: 'Fix the cause, then run `helm upgrade` again or roll back. `helm history` gives the error.',
  },
  'helm-release.plain-pending': {
    title: 'Locked by an interrupted Helm run',
    meaning:
      'The latest revision of a release that was installed with plain Helm is pending, so Helm refuses every upgrade. The run has shown no sign of life for six times its timeout, which makes 30 minutes by default.',
    causes: [
      'The CI job was killed, or lost its connection, while Helm was running.',
      'Helm is still waiting, with a longer timeout than `reconciliation-health/helm-timeout` states.',
    ],
    fix: 'Unlock the release, then run the upgrade again. Do not delete the release Secrets.',
  },
  'helm-release.plain-uninstalling': {
    title: 'A Helm uninstall did not finish',
    meaning:
      'The latest revision of a release that was installed with plain Helm is `uninstalling`, and the run has shown no sign of life for six times its timeout. Helm can neither upgrade it nor install it again.',
    causes: ['The uninstall was interrupted, or a pre-delete hook failed.'],
    fix: 'Decommission the component, which keeps its data. Or protect the data yourself and run `helm uninstall` again.',
  },
} satisfies Entries;

type Code = keyof typeof entries;
type Wording = Pick<Problem<Code>, 'code' | 'summary' | 'advice'> &
  Partial<Problem<Code>>;

function helmCommand(
  { name, namespace }: PlainRelease,
  verb: string,
  revision?: number,
): string {
  return code(
    ['helm', verb, name, revision, '-n', namespace].filter(Boolean).join(' '),
  );
}

function failed(release: PlainRelease, revision: StoredRevision): Wording {
  const [newest] = release.revisions;
  const working = release.revisions.find(one => statusOf(one) === 'deployed');
  return {
    code: 'helm-release.plain-failed',
    summary: sentences(
      `Revision ${revision.version} of ${releaseNamed(release)} failed, and ${
        newest === revision
          ? 'nothing will try again'
          : `revision ${newest.version} has begun and not ended`
      }.`,
      working
        ? `Revision ${working.version} is the last that worked; what runs may be a mix of both.`
        : 'The release has no deployed revision.',
    ),
    advice: `${helmCommand(
      release,
      'history',
    )} gives Helm's error. Once that is fixed, run the upgrade again${
      working
        ? `, or go back with ${helmCommand(
            release,
            'rollback',
            working.version,
          )}`
        : ''
    }.`,
    since: lastWriteOf(revision),
  };
}

function pending(release: PlainRelease, run: HelmRun): Wording {
  const { revision, status, runningHooks } = run;
  const [hook] = runningHooks;
  return {
    code: 'helm-release.plain-pending',
    summary: `${releaseNamed(release)} is locked: revision ${
      revision.version
    } is still ${code(
      status,
    )}, and its run has shown no sign of life for over ${formatDuration(
      run.silenceNeeded,
    )}. Helm refuses every upgrade, as if another were in progress.`,
    advice: sentences(
      hook &&
        `${titled(
          hook,
        )}, a hook of the release, has not ended. Let it finish or delete it first.`,
      'Check that no pipeline is still running Helm, then unlock the release and run the upgrade again. Do not delete the release Secrets.',
    ),
    actions: hook
      ? []
      : [
          {
            action: 'unlock-release',
            target: coreOf(release)[0] ?? revision.secret,
          },
        ],
    since: run.lastSignOfLife,
  };
}

function uninstalling(release: PlainRelease, run: HelmRun): Wording {
  return {
    code: 'helm-release.plain-uninstalling',
    summary: `The uninstall of ${releaseNamed(
      release,
    )} did not finish: revision ${run.revision.version} is still ${code(
      run.status,
    )}. Helm can neither upgrade the release nor install it again.`,
    advice: `Decommission the component, which keeps its data. Or protect the data yourself and run ${helmCommand(
      release,
      'uninstall',
    )} again.`,
    since: run.lastSignOfLife,
  };
}

function wordingOf(
  release: PlainRelease,
  context: RuleContext,
): Wording | undefined {
  const [newest, previous] = release.revisions;
  if (statusOf(newest) === 'failed') return failed(release, newest);
  const run = helmRunOf(release, context);
  if (!run) return undefined;
  if (run.status === 'uninstalling')
    return run.isInterrupted ? uninstalling(release, run) : undefined;
  if (run.isInterrupted) return pending(release, run);
  // A failure is over when a run has succeeded, not when one has begun.
  return previous && statusOf(previous) === 'failed'
    ? failed(release, previous)
    : undefined;
}

export const plainReleaseStuck = defineRule({
  id: 'plain-release-stuck',
  kinds: [Secret],
  entries,
  check(record, context) {
    const release = plainReleaseOf(context.graph, record);
    if (release?.revisions[0]?.secret !== record) return undefined;
    const wording = wordingOf(release, context);
    if (!wording) return undefined;
    const hooks = hooksOf(context.graph, release).filter(
      hook =>
        timeOf(hook.creationTimestamp) >= timeOf(record.creationTimestamp),
    );
    const core = coreOf(release);
    const homes = new Set(core.map(({ namespace }) => namespace));
    // Helm never waits for a CronJob's runs.
    const awaited = release.objects.filter(
      object => homes.has(object.namespace) && !CronJob.is(object),
    );
    return {
      severity: 'warning',
      role: 'lasting',
      subject: record,
      // Each revision has a record of its own.
      cause: refKey({ ...record, name: release.name }),
      showsOn: [...core, ...hooks],
      waitsOn: [...awaited, ...hooks],
      evidence: fact(
        'Revisions',
        release.revisions
          .slice(0, MAX_SHOWN_REVISIONS)
          .map(one => `${one.version} ${statusOf(one) ?? 'unknown'}`)
          .join(', '),
      ),
      ...wording,
    };
  },
});
