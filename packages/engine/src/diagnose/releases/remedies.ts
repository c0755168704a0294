import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  currentStallOf,
  isPastTimeout,
  rollbackOf,
} from '../../cluster/kinds/flux/classifyRelease';
import { isMidAttempt } from '../../cluster/kinds/flux/fluxHealth';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import {
  failuresOf,
  lastActionOf,
  remediationOf,
  timeoutOf,
  workingRevisionOf,
} from '../../cluster/kinds/flux/remediation';
import { retriedStateOf } from '../../cluster/kinds/flux/retriedStateOf';
import { named, titled } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ReleaseState } from '../../model/ComponentReport';
import type { Finding } from '../../model/Finding';
import { conditionOf } from '../../model/util/conditions';
import { formatDuration } from '../../model/util/time';
import { excerpt, sentences } from '../../model/util/wording';
import type { ApplyRefusal } from '../refusals/applyRefusalIn';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { failureOf } from './failureOf';
import { uninstallStrategyAdvice } from './uninstallStrategyAdvice';

export const remedyEntries = {
  'helm-release.missing-rollback-target': {
    title: 'Nothing to roll back to',
    meaning:
      'An upgrade failed, and the history holds no working revision. Flux has stalled and never tries again, even after the workload recovers.',
    causes: [
      'The first install failed, and then an upgrade did.',
      'The history was lost, for example when the HelmRelease was created again. An earlier revision may then still be serving.',
    ],
    fix: 'Fix the workload, then force an upgrade. If that fails too and no revision is serving, uninstall once and let Flux install it again. The remediation strategy `uninstall` is safe only for a release that has no data and serves no volume.',
  },
  'helm-release.retries-exhausted': {
    title: 'No retries left',
    meaning:
      'Every allowed install or upgrade failed, and Flux has stopped. The finding says whether a rollback is in effect.',
    causes: [
      'A workload did not become ready within the timeout.',
      'A hook or a test failed.',
      'The cause has passed, but Flux had already used all its retries.',
    ],
    fix: 'Fix the cause, then force and reset the release. A plain reconcile does nothing, and deleting the HelmRelease uninstalls it.',
  },
  'helm-release.rolled-back': {
    title: 'A rollback is in effect',
    meaning:
      'An upgrade failed and Flux restored an earlier revision, so the cluster does not run what Git asks for. Retries remain.',
    causes: [
      'The new version does not become ready.',
      'It was only slower than the timeout.',
    ],
    fix: 'Fix the new version and deploy it again. A rollback restores manifests but not data, so the old version may fail on a migrated database.',
  },
  'helm-release.pending-lock': {
    title: 'Locked by an interrupted operation',
    meaning:
      'Helm refuses because another operation seems to be in progress, or its latest record is still pending 2 minutes past the timeout.',
    causes: [
      'The helm-controller was killed during an operation.',
      'Someone is running Helm by hand.',
    ],
    fix: 'Rule out a real operation. Flux 2.2 and later release the lock themselves; before that, roll back with Helm. Do not delete the release Secrets.',
  },
  'helm-release.frozen-uninstall': {
    title: 'Frozen in an uninstall',
    meaning:
      "Helm's latest record is `uninstalling`, or Helm finds no deployed revision to upgrade. Flux has no way out of that state.",
    causes: ['An uninstall was interrupted.'],
    fix: 'Protect the data of what survives, then finish the uninstall with Helm. Forcing the release or creating it again does not help.',
  },
  'helm-release.keeps-failing': {
    title: 'It fails on every retry',
    meaning:
      'Flux still retries, but has failed at least twice. One failure under `RetryOnFailure` raises nothing.',
    causes: [
      'Helm rejects the chart or its values.',
      'An object that survived an uninstall is in the way.',
    ],
    fix: 'Fix what Helm reports. Where the remediation is an uninstall, each retry is another one, so suspend a release that has data.',
  },
  'helm-release.failed': {
    title: 'Flux cannot apply the release',
    meaning:
      'The release failed before Helm could act, or stalled for a reason other than its retries.',
    causes: [
      'A ConfigMap or Secret with values is missing.',
      'Access to a source or a cluster is denied.',
    ],
    fix: 'Correct what the message names.',
  },
  'helm-release.not-progressing': {
    title: 'In progress for too long',
    meaning:
      'The release is still in progress, or untouched, 2 minutes past its timeout.',
    causes: ['The helm-controller is down, or has no free worker.'],
    fix: 'Check the helm-controller.',
  },
} satisfies Entries;
type Code = keyof typeof remedyEntries;

export type Remedy = Pick<Problem<Code>, 'code' | 'summary' | 'advice'> &
  Partial<Problem<Code>>;

/** Controllers before v2beta2 know neither force nor reset. */
function canBeForced(release: HelmRelease): boolean {
  return !release.apiVersion.endsWith('/v2beta1');
}

function retryAdvice(release: HelmRelease): string {
  return canBeForced(release)
    ? 'force a new attempt with `flux reconcile helmrelease --force --reset`; a plain reconcile does nothing'
    : 'suspend and resume the release, which gives it a new set of attempts';
}

function retryAction(
  release: HelmRelease,
  refusal?: ApplyRefusal,
): Finding['actions'] {
  return canBeForced(release) && !refusal?.isFinal
    ? [{ action: 'retry-release', target: release }]
    : [];
}

function missingRollbackTarget(
  release: HelmRelease,
  { graph }: RuleContext,
): Remedy {
  const serving = storedRevisionsOf(graph, release).find(
    ({ status }) => status === 'deployed',
  );
  const prevention = uninstallStrategyAdvice(graph, release);
  const { because, refusal } = failureOf(release, graph);
  return {
    code: 'helm-release.missing-rollback-target',
    severity: 'critical',
    role: 'lasting',
    summary: sentences(
      `${titled(release)} failed to upgrade${because}.`,
      'It is at a dead end: Flux has no working revision to roll back to, and will not try again.',
      serving &&
        `Revision ${serving.version} is still deployed, although Flux has lost track of it.`,
    ),
    evidence: serving ? [] : prevention.evidence,
    advice: sentences(
      `Once the upgrade can succeed, ${retryAdvice(release)}.`,
      serving
        ? 'Do not uninstall it: that would remove the revision that is serving.'
        : 'If that fails too, uninstall it once and let Flux install it again, after checking what that removes.',
      !serving && prevention.advice,
    ),
    actions: [
      ...retryAction(release, refusal),
      ...(serving
        ? []
        : [{ action: 'uninstall-release' as const, target: release }]),
    ],
  };
}

function describeRollback(release: HelmRelease): string {
  const version = workingRevisionOf(release)?.chartVersion;
  return `Flux rolled back, so what runs is ${
    version ? `chart version ${version}` : 'an earlier revision'
  } and not what Git asks for.`;
}

const ROLLBACK_CAUTION =
  'A rollback restores manifests, not data: if the new version has migrated a database, roll forward, with a longer timeout if it was only slow.';

function retriesExhausted(
  release: HelmRelease,
  { graph }: RuleContext,
): Remedy {
  const { because, refusal } = failureOf(release, graph);
  const action = /upgrade retries/.test(
    conditionOf(release, 'Ready')?.message ?? '',
  )
    ? 'upgrade'
    : lastActionOf(release);
  const attempts = failuresOf(release);
  const rolledBack = rollbackOf(release);
  return {
    code: 'helm-release.retries-exhausted',
    severity: workingRevisionOf(release) ? 'warning' : 'critical',
    role: 'lasting',
    summary: sentences(
      `${titled(release)} failed to ${action}${
        attempts > 1 ? ` ${attempts} times` : ''
      }${because}.`,
      'Flux has used all its retries, and has stopped.',
      rolledBack && describeRollback(release),
      historyOf(release)[0]?.status === 'uninstalled' &&
        'Flux uninstalled it after the last failure.',
    ),
    advice: sentences(
      `Once the ${action} can succeed, ${retryAdvice(release)}.`,
      remediationOf(release, action) === 'uninstall' &&
        'If that attempt fails, Flux will uninstall the release, so protect its data first.',
      rolledBack && ROLLBACK_CAUTION,
      'Do not delete the HelmRelease to restart it: that uninstalls it.',
    ),
    actions: retryAction(release, refusal),
  };
}

function rolledBackRemedy(
  release: HelmRelease,
  { graph }: RuleContext,
): Remedy {
  return {
    code: 'helm-release.rolled-back',
    role: 'lasting',
    summary: `The upgrade of ${named(release)} failed${
      failureOf(release, graph).because
    }. ${describeRollback(release)}`,
    advice: `Fix what made the upgrade fail; Flux will try it again. ${ROLLBACK_CAUTION}`,
  };
}

function pendingLock(release: HelmRelease): Remedy {
  return {
    code: 'helm-release.pending-lock',
    waitsOn: [],
    chain: [],
    summary: `${titled(
      release,
    )} is locked: Helm's latest record is still pending, so it refuses every new operation as if another were in progress.`,
    advice: sentences(
      'Rule out a Helm operation that is really running, then check whether the helm-controller was restarted or ran out of memory.',
      canBeForced(release)
        ? 'This controller releases such a lock by itself at its next attempt.'
        : 'Flux 2.2 and later release such a lock by themselves; on this version, `helm rollback` to the last deployed revision does.',
      'Do not delete the release Secrets.',
    ),
    actions: retryAction(release),
  };
}

function frozenUninstall(release: HelmRelease): Remedy {
  return {
    code: 'helm-release.frozen-uninstall',
    severity: 'critical',
    waitsOn: [],
    chain: [],
    summary: `${titled(
      release,
    )} is frozen: Helm has no deployed revision that it would upgrade, which is what an interrupted uninstall leaves behind in the state uninstalling.`,
    advice:
      'Confirm the state with `helm history`. See which of its objects survive and protect their data, then finish the job with `helm uninstall` so that Flux installs it afresh. Forcing it or creating the HelmRelease again does not help.',
  };
}

function retrying(release: HelmRelease, { graph }: RuleContext): Remedy {
  const action = lastActionOf(release);
  const uninstalls = remediationOf(release, action) === 'uninstall';
  const collides =
    uninstalls &&
    /already (exists|bound|in use)|exists and cannot be imported/.test(
      conditionOf(release, 'Released')?.message ??
        conditionOf(release, 'Ready')?.message ??
        '',
    );
  return {
    code: 'helm-release.keeps-failing',
    // Each uninstall takes the failing pods away, and would end a finding about them.
    role: uninstalls ? 'lasting' : 'symptom',
    summary: sentences(
      `${titled(release)} fails to ${action}${
        failureOf(release, graph).because
      }.`,
      'Flux keeps trying.',
      collides &&
        'It collides with an object that survived an earlier uninstall.',
    ),
    advice: sentences(
      collides
        ? 'Find the survivor in the manifests of earlier revisions, and remove it deliberately.'
        : 'Fix what Helm reports; the next attempt then succeeds by itself.',
      uninstalls &&
        'Each retry is another uninstall, so suspend the release if it has data.',
    ),
  };
}

function failed(release: HelmRelease): Remedy {
  const { reason, message } =
    currentStallOf(release) ?? conditionOf(release, 'Ready') ?? {};
  return {
    code: 'helm-release.failed',
    waitsOn: [],
    chain: [],
    summary: `Flux cannot apply ${named(release)}: ${excerpt(
      message ?? reason ?? 'it gives no reason',
    )}.`,
    advice: 'Correct what the message names, in Git or in the cluster.',
    actions: currentStallOf(release)
      ? []
      : [{ action: 'reconcile', target: release }],
  };
}

function progressing(release: HelmRelease, { now }: RuleContext): Remedy {
  const isUntouched = !release.status.conditions?.length;
  const ready = conditionOf(release, 'Ready');
  const isLate = (!ready || isMidAttempt(ready)) && isPastTimeout(release, now);
  return {
    code: 'helm-release.not-progressing',
    role: isLate ? 'symptom' : 'echo',
    cause: isUntouched ? 'helm-controller' : undefined,
    summary: isUntouched
      ? `Flux has not picked up ${named(release)}.`
      : `${titled(release)} is still in progress${
          isLate
            ? `, past its timeout of ${formatDuration(timeoutOf(release))}`
            : ''
        }.`,
    evidence: [
      ...conditionFacts(conditionOf(release, 'Reconciling')),
      ...fact('Latest revision', historyOf(release)[0]?.status),
    ],
    advice:
      'Check that the helm-controller is running and not short of workers or memory.',
  };
}

/** The states that are missing here are fine, are retried, or have a rule of their own. */
export const remedies: Partial<
  Record<ReleaseState, (release: HelmRelease, context: RuleContext) => Remedy>
> = {
  'missing-rollback-target': missingRollbackTarget,
  'retries-exhausted': retriesExhausted,
  'pending-lock': pendingLock,
  'frozen-uninstall': frozenUninstall,
  retrying: (release, context) => ({
    ...retrying(release, context),
    role: 'echo',
  }),
  failed,
  progressing,
};

/** For a failure that stays open from one attempt to the next. */
export function retriedRemedy(
  release: HelmRelease,
  context: RuleContext,
): Remedy {
  return retriedStateOf(release, context.now) === 'rolled-back'
    ? rolledBackRemedy(release, context)
    : retrying(release, context);
}
