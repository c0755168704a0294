import { OWNERS_ANNOTATION } from '../../cluster/consent';
import { HELM_TIMEOUT_ANNOTATION, type HelmRun } from '../../cluster/helmRunOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { titled } from '../../cluster/kinds/named';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { type PlainRelease, releaseNamed } from '../../cluster/plainReleasesIn';
import { provenObjectsOf } from '../../cluster/provenObjectsOf';
import { formatDuration } from '../../model/util/time';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { requireRecord } from './storedReleaseOf';

/** Says whether all that Helm has recorded of a release could be read, and blocks the plan if not. */
export function requirePlainRecords(
  draft: Draft,
  release: PlainRelease,
): boolean {
  // A HelmRelease in any namespace could be the one that runs Helm for it.
  draft.wishRead(HelmRelease, undefined, release);
  if (!draft.requireSurvey(release.namespace, release)) return false;
  return release.revisions
    .filter(({ status }, at) => at === 0 || status !== 'superseded')
    .every(revision => requireRecord(draft, revision, releaseNamed(release)));
}

/** Blocks while the run may still be going. Where it seems to have ended, says what that rests on. */
export function requireRunEnded(
  draft: Draft,
  release: PlainRelease,
  run: HelmRun,
): void {
  const { revision, status, lastSignOfLife, runningHooks } = run;
  const silence = formatDuration(run.silenceNeeded);
  const timeout = formatDuration(run.timeout);
  for (const hook of runningHooks)
    draft.block(
      'action-running',
      `${titled(hook)}, a hook of ${releaseNamed(
        release,
      )}, has not ended. Let it finish, or delete it.`,
      hook,
    );
  if (run.isInterrupted)
    draft.warn(
      'helm-run-unseen',
      `The cluster cannot show whether a Helm process is alive. The ${code(
        status,
      )} run of ${releaseNamed(
        release,
      )} is taken for dead because it has been silent for over ${silence}, and its timeout is taken to be ${timeout}. A run with a much longer ${code(
        '--timeout',
      )} could still be waiting, and would go on. Check your pipelines, and state such a timeout in ${code(
        HELM_TIMEOUT_ANNOTATION,
      )}.`,
      revision.secret,
    );
  else
    draft.block(
      'action-running',
      `Helm may still be running: revision ${
        revision.version
      } of ${releaseNamed(release)} is ${code(status)}${
        lastSignOfLife ? `, and last showed life at ${lastSignOfLife}` : ''
      }. A run counts as interrupted after ${silence} of silence.`,
      revision.secret,
    );
}

/** Asks for the consent that a release's records need. The owners of all that it provably runs beside them speak for them. */
export function askOwners(draft: Draft, release: PlainRelease): void {
  const records = release.revisions.map(({ secret }) => secret);
  const workloads = [...provenObjectsOf(draft.graph, release).keys()].filter(
    object => isWorkload(object) && object.namespace === release.namespace,
  );
  draft.targets.push(...workloads, ...records.slice(0, 1));
  for (const record of workloads.length > 0 ? records : [])
    if (!(OWNERS_ANNOTATION in record.annotations))
      draft.effects.bookkeeping.add(record);
}
