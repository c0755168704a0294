import type { RuleContext } from '../../cluster/graph/RuleContext';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import {
  remediationOf,
  retriesOnFailure,
  workingRevisionOf,
} from '../../cluster/kinds/flux/remediation';
import { titled } from '../../cluster/kinds/named';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { releaseData } from './releaseData';
import { releaseStateOf } from './releaseStateOf';
import { uninstallStrategyAdvice } from './uninstallStrategyAdvice';

const entries = {
  'helm-release.dead-end-risk': {
    title: 'A failed upgrade would stop Flux for good',
    meaning:
      'The release is set to roll back when an upgrade fails, but has no working revision yet. If an upgrade fails now, Flux has nothing to roll back to and stops for good. This is only information.',
    causes: [
      '`upgrade.remediation.retries` is set, and the first install has not succeeded.',
    ],
    fix: 'Get one revision to deploy successfully. If the release has no data, the finding also offers a patch for Git that sets the `uninstall` strategy.',
  },
  'helm-release.uninstall-risks-data': {
    title: 'Remediation would uninstall a release with data',
    meaning:
      'The upgrade remediation is `uninstall`, and the release has volume claims or is a storage driver that serves volumes.',
    causes: ['The strategy was set while the release had no data.'],
    fix: 'Go back to `rollback`, or use `RetryOnFailure`.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

function uninstallRisksData(
  release: HelmRelease,
  { graph }: RuleContext,
): Problem<Code> | undefined {
  if (
    release.spec.upgrade?.remediation?.strategy !== 'uninstall' ||
    retriesOnFailure(release, 'upgrade')
  )
    return undefined;
  const data = releaseData(graph, release);
  if (data.verdict !== 'some') return undefined;
  const when =
    remediationOf(release, 'upgrade') === 'none'
      ? 'As soon as retries are allowed, one'
      : 'One';
  return {
    code: 'helm-release.uninstall-risks-data',
    severity: 'warning',
    stops: 'nothing',
    subject: release,
    chain: data.objects.slice(0, 1),
    summary: `${titled(
      release,
    )} is set to be uninstalled when an upgrade fails, and ${
      data.description
    }. ${when} slow rollout could destroy that data or cut it off.`,
    evidence: fact('spec.upgrade.remediation.strategy', 'uninstall'),
    advice:
      'Remove `strategy: uninstall` in Git, so that a failed upgrade is rolled back, or use the upgrade strategy `RetryOnFailure` (Flux 2.7 or later).',
  };
}

function headsForDeadEnd(
  release: HelmRelease,
  context: RuleContext,
): Problem<Code> | undefined {
  // v2beta1 keeps no history, and has no such dead end.
  if (
    release.apiVersion.endsWith('/v2beta1') ||
    remediationOf(release, 'upgrade') !== 'rollback' ||
    workingRevisionOf(release)
  )
    return undefined;
  if (
    ['ready', 'missing-rollback-target'].includes(
      releaseStateOf(release, context),
    )
  )
    return undefined;
  // A failed install that is uninstalled leaves nothing for an upgrade to fail on.
  if (
    !release.status.history?.length &&
    release.spec.install?.remediation?.remediateLastFailure
  )
    return undefined;
  const { advice, evidence } = uninstallStrategyAdvice(context.graph, release);
  return {
    code: 'helm-release.dead-end-risk',
    severity: 'info',
    subject: release,
    summary: `${titled(
      release,
    )} rolls back when an upgrade fails, but has no working revision yet. If its first upgrade fails, Flux stops for good.`,
    evidence,
    advice: `Get one revision deployed before the next change. ${advice}`,
  };
}

export const riskyRemediation = defineRule({
  id: 'release-risky-remediation',
  kinds: [HelmRelease],
  entries,
  check: (release, context) =>
    release.deletionTimestamp
      ? undefined
      : uninstallRisksData(release, context) ??
        headsForDeadEnd(release, context),
});
