import type { RuleContext } from '../cluster/graph/RuleContext';
import type { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { historyOf } from '../cluster/kinds/flux/releaseIdentityOf';
import { releaseStateOf } from '../diagnose/releases/releaseStateOf';
import type { ReleaseState, ReleaseSummary } from '../model/ComponentReport';
import { toRef } from '../model/Ref';

const details: Record<ReleaseState, string> = {
  ready: 'Installed and ready.',
  progressing: 'Flux is working on it.',
  suspended:
    'Suspended: Flux applies no change, and its last status may be out of date.',
  uninstalling: 'Being uninstalled.',
  'missing-rollback-target':
    'The upgrade failed, and there is no revision to roll back to.',
  'retries-exhausted':
    'It failed on every allowed attempt, and Flux has stopped trying.',
  'pending-lock': 'An interrupted operation has left it locked.',
  'frozen-uninstall': 'An interrupted uninstall has left it half removed.',
  'rolled-back': 'The upgrade failed, and an earlier revision is running.',
  'source-not-ready': 'Waiting for its chart.',
  'dependency-not-ready': 'Waiting for a release that it depends on.',
  retrying: 'The last attempt failed, and Flux will try again.',
  failed: 'Flux cannot apply it.',
};

export function summarizeRelease(
  release: HelmRelease,
  context: RuleContext,
): ReleaseSummary {
  const state = releaseStateOf(release, context);
  const history = historyOf(release);
  return {
    ref: toRef(release),
    state,
    detail: details[state],
    chart:
      history[0]?.chartName ??
      release.spec.chart?.spec?.chart ??
      release.spec.chartRef?.name,
    history: history.map(({ version, status, chartVersion, lastDeployed }) => ({
      revision: version,
      status,
      chartVersion,
      deployedAt: lastDeployed,
    })),
  };
}
