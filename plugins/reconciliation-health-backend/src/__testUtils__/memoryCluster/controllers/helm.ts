import type { MemoryCluster } from '../MemoryCluster';
import {
  annotated,
  annotationOf,
  condition,
  fluxLabelsOf,
  isTerminating,
  keyOf,
  labelled,
} from '../objects';
import {
  eventsOf,
  markRevision,
  revisionsOf,
  storeRevision,
} from './helmStorage';

const FINALIZER = 'finalizers.fluxcd.io';
const ATTEMPT_SECONDS = 1;
const RETRY_SECONDS = 10;
const TIMEOUT_SECONDS = 300;

const isKept = object =>
  annotationOf(object, 'helm.sh/resource-policy') === 'keep';
const hasWorked = ({ status }) => ['deployed', 'superseded'].includes(status);

type Task = [name: string, argument?: string];

const uninstallTasks: Task[] = [
  ['runHooks', 'pre-delete'],
  ['deleteObjects'],
  ['runHooks', 'post-delete'],
  ['purgeRecords'],
];

/** One pass of helm-controller over one release. Its work is a queue of tasks, and one that gives `false` is not done yet. */
class ReleasePass {
  private readonly notes: {
    tasks?: Task[];
    hooksMade: string[];
    isLeaving?: boolean;
  };

  constructor(
    private readonly cluster: MemoryCluster,
    private readonly release,
  ) {
    this.notes = cluster.notesOn(release);
  }

  run() {
    const { cluster, release, notes } = this;
    if (!isTerminating(release)) {
      cluster.setFinalizer(release, FINALIZER, true);
      if (release.spec.suspend) return;
      if (!notes.tasks?.length) this.takeRequest();
    } else if (!notes.isLeaving) {
      const isSkipped =
        release.spec.suspend || !release.status?.history?.length;
      Object.assign(notes, {
        isLeaving: true,
        hooksMade: [],
        tasks: [...(isSkipped ? [] : uninstallTasks), ['letGo']],
      });
    }
    while (notes.tasks?.length) {
      const [[name, argument]] = notes.tasks;
      if (this[name](argument) === false) return;
      notes.tasks.shift();
    }
  }

  private get revisions() {
    return revisionsOf(this.cluster, this.release);
  }

  private get chart() {
    return this.cluster.charts[this.release.metadata.name];
  }

  private report(status: object, ...conditions) {
    const { name, namespace, generation } = this.release.metadata;
    const history = this.revisions.map(revision => ({
      name,
      namespace,
      version: revision.version,
      status: revision.status,
    }));
    this.cluster.update(this.release, {
      status: {
        ...status,
        // After an uninstall Flux keeps the entries of records that have gone.
        ...(history.length > 0 && { history, storageNamespace: namespace }),
        ...(conditions.length > 0 && {
          conditions: conditions.map(one => ({
            ...one,
            observedGeneration: generation,
          })),
        }),
      },
    });
  }

  private takeRequest() {
    const { metadata, status = {} } = this.release;
    const token = annotationOf(this.release, 'reconcile.fluxcd.io/requestedAt');
    const isNewSpec = status.lastAttemptedGeneration !== metadata.generation;
    if (!isNewSpec && token === status.lastHandledReconcileAt) return;
    const asks = name =>
      token &&
      annotationOf(this.release, `reconcile.fluxcd.io/${name}`) === token;
    this.report({
      observedGeneration: metadata.generation,
      lastAttemptedGeneration: metadata.generation,
      lastHandledReconcileAt: token,
      ...(asks('forceAt') && { lastHandledForceAt: token }),
      ...(asks('resetAt') && { lastHandledResetAt: token }),
      ...((isNewSpec || asks('resetAt')) && {
        installFailures: 0,
        upgradeFailures: 0,
      }),
    });
    if (isNewSpec || asks('forceAt')) this.notes.tasks = [['attempt']];
  }

  private applyObject(source) {
    const { name, namespace } = this.release.metadata;
    return this.cluster.apply(
      source,
      labelled({
        ...fluxLabelsOf(this.release),
        'app.kubernetes.io/managed-by': 'Helm',
      }),
      annotated({
        'meta.helm.sh/release-name': name,
        'meta.helm.sh/release-namespace': namespace,
      }),
    );
  }

  /** Helm prunes before it waits, so an upgrade that fails has pruned too. */
  private moveObjects(from: any[], to: any[]) {
    to.forEach(source => this.applyObject(source));
    for (const key of from
      .map(keyOf)
      .filter(one => !to.map(keyOf).includes(one))) {
      const live = this.cluster.get(key);
      if (live && !isKept(live)) this.cluster.delete(live);
    }
  }

  private hasTimedOut(what: string) {
    return this.cluster.hasWaited(this.release, what, TIMEOUT_SECONDS);
  }

  private supersede() {
    for (const revision of this.revisions.filter(hasWorked))
      markRevision(this.cluster, revision, 'superseded');
  }

  attempt() {
    const action = this.revisions.length > 0 ? 'upgrade' : 'install';
    storeRevision(this.cluster, this.release, this.chart, `pending-${action}`);
    this.report(
      { lastAttemptedReleaseAction: action },
      condition('Ready', 'Unknown', 'Progressing'),
      condition('Reconciling', 'True', 'Progressing'),
    );
    this.notes.hooksMade = [];
    this.notes.tasks!.push(
      ['runHooks', `pre-${action}`],
      ['applyChart'],
      ['conclude', action],
    );
  }

  /** Each takes the place of the object that its last run left. */
  runHooks(event: string) {
    const { cluster, notes } = this;
    for (const hook of this.revisions[0]?.hooks?.filter(one =>
      eventsOf(one).includes(event),
    ) ?? []) {
      const live = cluster.get(keyOf(hook));
      if (!live) notes.hooksMade.push(this.applyObject(hook)?.metadata.uid);
      else if (!notes.hooksMade.includes(live.metadata.uid))
        cluster.delete(live);
      else if (live.kind !== 'Job' || live.status?.succeeded) continue;
      return this.hasTimedOut(
        `${event} ${this.revisions[0].secret.metadata.uid}`,
      );
    }
    return true;
  }

  applyChart() {
    const [latest, ...earlier] = this.revisions;
    const current =
      earlier.find(({ status }) => status === 'deployed') ?? earlier[0];
    this.moveObjects(current?.objects ?? [], latest.objects);
  }

  conclude(action: string) {
    const { cluster, release, chart } = this;
    if (!cluster.hasWaited(release, 'attempt', ATTEMPT_SECONDS)) return false;
    const title = action === 'install' ? 'Install' : 'Upgrade';
    if (chart.failures) {
      chart.failures--;
      markRevision(cluster, this.revisions[0], 'failed');
      this.report({
        [`${action}Failures`]: release.status[`${action}Failures`] + 1,
      });
      this.notes.tasks!.push(...this.remedyFor(action, `${title}Failed`));
    } else {
      this.supersede();
      markRevision(cluster, this.revisions[0], 'deployed');
      this.report(
        {},
        condition('Ready', 'True', `${title}Succeeded`),
        condition('Released', 'True', `${title}Succeeded`),
      );
    }
    return true;
  }

  private remedyFor(action: string, failure: string): Task[] {
    const {
      retries = 0,
      strategy = action === 'install' ? 'uninstall' : 'rollback',
    } = this.release.spec[action]?.remediation ?? {};
    const isSpent = this.release.status[`${action}Failures`] > retries;
    this.report(
      {},
      condition('Ready', 'False', failure),
      condition('Released', 'False', failure),
      condition('Reconciling', 'True', 'ProgressingWithRetry'),
    );
    const next: Task[] = isSpent
      ? [['stall', 'RetriesExceeded']]
      : [['backOff'], ['attempt']];
    if (isSpent && (action === 'install' || retries === 0)) return next;
    if (strategy === 'uninstall')
      return [...uninstallTasks, ['noteRemedy', 'UninstallSucceeded'], ...next];
    return this.revisions.some(hasWorked)
      ? [['rollBack'], ['noteRemedy', 'RollbackSucceeded'], ...next]
      : [['stall', 'MissingRollbackTarget']];
  }

  rollBack() {
    const target = this.revisions.find(hasWorked)!;
    this.moveObjects(this.revisions[0].objects, target.objects);
    this.supersede();
    storeRevision(this.cluster, this.release, target, 'deployed');
  }

  /** Only the stored manifest says what is kept. */
  deleteObjects() {
    const [latest] = this.revisions;
    if (!latest) return true;
    markRevision(this.cluster, latest, 'uninstalling');
    const left = latest.objects
      .filter(source => !isKept(source))
      .flatMap(source => this.cluster.get(keyOf(source)) ?? []);
    left.forEach(live => this.cluster.delete(live));
    return (
      left.length === 0 ||
      this.hasTimedOut(`uninstall ${latest.secret.metadata.uid}`)
    );
  }

  purgeRecords() {
    this.report({});
    this.revisions.forEach(({ secret }) => this.cluster.delete(secret));
    return this.revisions.length === 0;
  }

  noteRemedy(reason: string) {
    const [, ...others] = this.release.status.conditions;
    this.report(
      {},
      condition('Ready', 'False', reason),
      condition('Remediated', 'True', reason),
      ...others,
    );
  }

  backOff() {
    return this.cluster.hasWaited(this.release, 'retry', RETRY_SECONDS);
  }

  stall(reason: string) {
    const others = this.release.status.conditions.filter(
      ({ type }) => type !== 'Reconciling',
    );
    this.report({}, ...others, condition('Stalled', 'True', reason));
  }

  letGo() {
    this.cluster.setFinalizer(this.release, FINALIZER, false);
  }
}

export function reconcileReleases(cluster: MemoryCluster) {
  for (const release of cluster.list('HelmRelease'))
    new ReleasePass(cluster, release).run();
}
