import { need } from '../../access/needs';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { type HelmRun, helmRunOf, statusOf } from '../../cluster/helmRunOf';
import { Secret } from '../../cluster/kinds/core/Secret';
import { titled } from '../../cluster/kinds/named';
import { hooksOf } from '../../cluster/plainReleaseHooks';
import {
  coreOf,
  type PlainRelease,
  plainReleaseOf,
  plainReleasesIn,
  releaseNamed,
} from '../../cluster/plainReleasesIn';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { SECOND } from '../../model/util/time';
import { code } from '../../model/util/wording';
import type { Draft, DraftStep } from '../draft/Draft';
import { findTargets, kindOfTarget } from '../draft/findTargets';
import { testIdentity } from '../draft/jsonPatch';
import {
  askOwners,
  requirePlainRecords,
  requireRunEnded,
} from '../removal/plainReleaseGuards';
import type { PlannableAction } from './ActionDefinition';

const VERIFY_SECONDS = 60;

function releaseBehind(
  { graph }: Draft,
  target: ClusterObject,
): PlainRelease | undefined {
  const [top] = workloadPathTo(graph, target);
  return (
    plainReleaseOf(graph, top) ??
    plainReleasesIn(graph.of(top)).find(
      release =>
        release.namespace === top.namespace &&
        hooksOf(graph, release).includes(top),
    )
  );
}

/** An entity selects none of Helm's records, and may share a release. Any of what the release runs is enough. */
function standInsFor(draft: Draft, target: ClusterObject): ClusterObject[] {
  const release = releaseBehind(draft, target);
  return release ? [...coreOf(release), ...hooksOf(draft.graph, release)] : [];
}

function whyNotLocked(release: PlainRelease, run?: HelmRun): string {
  const [newest] = release.revisions;
  if (!newest)
    return `Namespace ${code(
      release.namespace,
    )} holds no Secret that records ${releaseNamed(release)}.`;
  return run
    ? `${releaseNamed(
        release,
      )} is being uninstalled, which is not a lock. Decommission it, or run ${code(
        'helm uninstall',
      )} again.`
    : `${releaseNamed(release)} is not locked: its latest revision, ${
        newest.version
      }, is ${code(statusOf(newest) ?? 'unknown')}.`;
}

function unlockSteps(
  { context }: Draft,
  release: PlainRelease,
  { revision: { secret, version } }: HelmRun,
): DraftStep[] {
  const { resourceVersion } = secret;
  return [
    {
      verb: 'patch',
      purpose: 'unlock',
      ref: toRef(secret),
      why: `Mark revision ${version} of ${releaseNamed(
        release,
      )} as failed in Helm's record, unless that has changed since this plan. Its manifest, its values and every other revision stay.`,
      patch: [
        testIdentity(secret),
        ...(resourceVersion
          ? [
              {
                op: 'test' as const,
                path: '/metadata/resourceVersion',
                value: resourceVersion,
              },
            ]
          : []),
        { op: 'add', path: '/metadata/labels/status', value: 'failed' },
        {
          op: 'add',
          path: '/metadata/labels/modifiedAt',
          value: String(Math.floor(context.now / SECOND)),
        },
      ],
    },
    {
      verb: 'wait',
      ref: toRef(secret),
      why: 'Verify that the record can be read, and is no longer pending.',
      until: { type: 'release-unlocked' },
      timeoutSeconds: VERIFY_SECONDS,
    },
  ];
}

function plan(draft: Draft, target: ClusterObject): void {
  const release = releaseBehind(draft, target);
  if (!release) {
    draft.block(
      'not-applicable',
      `${titled(
        target,
      )} does not belong to a release that was installed with plain Helm. For a release that Flux manages, use ${code(
        'retry-release',
      )}.`,
      target,
    );
    return;
  }
  askOwners(draft, release);
  if (!requirePlainRecords(draft, release)) return;
  const run = helmRunOf(release, draft.context);
  if (!run || run.status === 'uninstalling') {
    draft.block('not-applicable', whyNotLocked(release, run), target);
    return;
  }
  const { secret } = run.revision;
  requireRunEnded(draft, release, run);
  draft.runs.push(`${secret.key} version ${secret.resourceVersion}`);
  draft.warn(
    'left-failed',
    `Nothing that runs is changed, so it may be a mix of two revisions. The release shows as failed until you run ${code(
      'helm upgrade',
    )} again or roll back.`,
  );
  draft.steps.push(...unlockSteps(draft, release, run));
}

export const unlockRelease: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [...need('patch', [Secret])],
  },
  wording: { label: 'Unlock release', title: 'Unlock the Helm release of' },
  plan: draft => {
    if (draft.request.target)
      findTargets(draft, kindOfTarget(draft), standInsFor).forEach(target =>
        plan(draft, target),
      );
    else
      draft.block(
        'not-applicable',
        `${code(
          'unlock-release',
        )} needs one of the release's workloads or records as its target.`,
      );
  },
  describeSuccess: () => [
    'The release is unlocked. Run the upgrade again, or roll back.',
  ],
};
