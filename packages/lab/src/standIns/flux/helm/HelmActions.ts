import type { KubeClient } from '../../../kube/KubeClient';
import { recordWarning } from '../../runtime/recordWarning';
import type { StandInContext } from '../../runtime/StandInContext';
import { removeConditions, setCondition } from '../conditions';
import { toEntry } from '../inventoryEntries';
import type { Chart } from '../sources/charts';
import { failuresOf, isGood } from './chooseStep';
import { HelmStorage } from './HelmStorage';
import { postRenderArgs } from './postRenderArgs';
import { runHelm } from './runHelm';
import type {
  HelmRelease,
  ReleaseAction,
  ReleaseTarget,
  Snapshot,
} from './types';

type Action = ReleaseAction | 'rollback' | 'uninstall';
type ResultCondition = 'Released' | 'Remediated';

const titles = {
  install: 'Install',
  upgrade: 'Upgrade',
  rollback: 'Rollback',
  uninstall: 'Uninstall',
};

/** A lab has one Helm, and each call to it costs processor time. */
let helmVersion = '';

/** Runs Helm for a HelmRelease, and records the outcome in its status. Each action says whether it worked. */
export class HelmActions {
  readonly storage;

  constructor(
    private readonly context: StandInContext,
    private readonly destination: KubeClient,
    private readonly release: HelmRelease,
    private readonly target: ReleaseTarget,
  ) {
    this.storage = new HelmStorage(destination, target);
  }

  async deploy(
    action: ReleaseAction,
    chart: Chart,
    values: object,
  ): Promise<boolean> {
    const { release } = this;
    const { status, spec } = release;
    const { createNamespace, replace, disableWait, disableWaitForJobs } =
      spec[action] ?? {};
    const [before] = await this.storage.revisions();
    helmVersion ||= (
      await runHelm(this.context, this.destination, ['version', '--short'])
    ).output;
    const isHelm3 = helmVersion.startsWith('v3');
    status.lastAttemptedReleaseAction = action;
    if (action === 'install') status.history = undefined;
    removeConditions(release, 'Remediated');

    const args = [
      chart.dir,
      '--values=-',
      '--take-ownership',
      action === 'install'
        ? replace && '--replace'
        : `--history-max=${spec.maxHistory ?? 5}`,
      !isHelm3 && '--force-conflicts',
      createNamespace && '--create-namespace',
      ...postRenderArgs(release, this.target, isHelm3),
      !disableWait && !disableWaitForJobs && '--wait-for-jobs',
    ];
    const error = await this.run(action, args, JSON.stringify(values));
    const [after] = await this.storage.revisions();
    const wroteStorage = after && after.digest !== before?.digest;
    if (wroteStorage) await this.recordRevision(action);
    if (error && wroteStorage)
      status[`${action}Failures`] = failuresOf(release, action) + 1;
    const version = error ? '' : `.v${after.version}`;
    return this.conclude(
      'Released',
      action,
      `for release ${this.label()}${version} with chart ${chart.name}@${
        chart.version
      }`,
      error,
    );
  }

  async rollback(to: Snapshot): Promise<boolean> {
    const error = await this.run('rollback', [String(to.version)]);
    await this.recordRevision('rollback');
    return this.conclude(
      'Remediated',
      'rollback',
      `to previous release ${this.describe(to)}`,
      error,
    );
  }

  async uninstall(condition: ResultCondition): Promise<boolean> {
    const { spec, status } = this.release;
    const { keepHistory, deletionPropagation = 'background' } =
      spec.uninstall ?? {};
    const latest = await this.storage.revisions().then(
      ([stored]) => stored,
      // Helm meets the same refusal, and has the words for it.
      () => status.history?.[0],
    );
    if (!latest || latest.status === 'uninstalled') return true;
    const error = await this.run('uninstall', [
      `--cascade=${deletionPropagation}`,
      keepHistory && '--keep-history',
    ]);
    const [left] = await this.storage.revisions().catch(() => [latest]);
    // Flux notes what Helm last stored, and Helm purges a release without storing that it is uninstalled.
    status.history = status.history?.map(entry =>
      entry.version === latest.version
        ? { ...entry, ...(left ?? { status: 'uninstalling' }) }
        : entry,
    );
    if (!error && condition === 'Released') delete status.inventory;
    const subject = `${
      condition === 'Remediated' ? 'remediation ' : ''
    }for release ${this.describe(latest)}`;
    return this.conclude(condition, 'uninstall', subject, error);
  }

  async unlock(pending: Snapshot): Promise<void> {
    const message = `Unlocked Helm release ${this.describe(pending)} in ${
      pending.status
    } state`;
    await this.storage.markFailed(
      pending.version,
      `Release unlocked from stale state '${pending.status}'`,
    );
    for (const type of ['Released', 'Ready'])
      setCondition(this.release, type, 'False', 'PendingRelease', message);
  }

  private async run(
    action: Action,
    args: (string | false | undefined)[],
    input?: string,
  ): Promise<string | undefined> {
    const { release, target, context } = this;
    const {
      timeout = release.spec.timeout ?? '5m',
      disableWait,
      disableHooks,
    } = release.spec[action] ?? {};
    const message = `Running '${action}' action with timeout of ${timeout}`;
    setCondition(release, 'Reconciling', 'True', 'Progressing', message);
    if (action === 'install' || action === 'upgrade')
      setCondition(release, 'Ready', 'Unknown', 'Progressing', message);
    await context.client.saveStatus(release);

    const flags = [
      `--namespace=${target.storageNamespace}`,
      `--timeout=${timeout}`,
      !disableWait && '--wait',
      disableHooks && '--no-hooks',
    ];
    const given = [...args, ...flags].filter(arg => typeof arg === 'string');
    return (
      await runHelm(
        context,
        this.destination,
        [action, target.name, ...given],
        input,
      )
    ).error;
  }

  /** Adds Helm's latest revision to the history, which reaches back to the last good one, or else has five entries. */
  private async recordRevision(action: Action): Promise<void> {
    const { status } = this.release;
    const stored = (await this.storage.revisions()).map(entry => ({
      ...entry,
      namespace: this.target.namespace,
    }));
    const [latest] = stored;
    if (!latest) return;
    const earlier = (status.history ?? [])
      .filter(({ version }) => version < latest.version)
      .map(entry => ({
        ...entry,
        ...stored.find(({ version }) => version === entry.version),
      }));
    status.history = [
      { ...latest, action },
      ...earlier.slice(0, earlier.findIndex(isGood) + 1 || 4),
    ];
    const objects = await this.storage.objectsOf(latest.version);
    status.inventory = { entries: objects.map(toEntry) };
  }

  private async conclude(
    condition: ResultCondition,
    action: Action,
    subject: string,
    error?: string,
  ): Promise<boolean> {
    const { release } = this;
    const reason = `${titles[action]}${error ? 'Failed' : 'Succeeded'}`;
    const outcome = error ? 'failed' : 'succeeded';
    const words =
      condition === 'Released' ? [outcome, subject] : [subject, outcome];
    const message = `Helm ${action} ${words.join(' ')}${
      error ? `: ${error}` : ''
    }`;
    const isDeployed = !error && (action === 'install' || action === 'upgrade');
    const isTrue = condition === 'Released' ? isDeployed : !error;
    setCondition(
      release,
      condition,
      isTrue ? 'True' : 'False',
      reason,
      message,
    );
    setCondition(
      release,
      'Ready',
      isDeployed ? 'True' : 'False',
      reason,
      message,
    );
    if (error) {
      release.status.failures = (release.status.failures ?? 0) + 1;
      await recordWarning(this.context.client, release, {
        component: 'helm-controller',
        reason,
        message,
      });
    }
    return !error;
  }

  private label(): string {
    return `${this.target.namespace}/${this.target.name}`;
  }

  private describe({ version, chartName, chartVersion }: Snapshot): string {
    return `${this.label()}.v${version} with chart ${chartName}@${chartVersion}`;
  }
}
