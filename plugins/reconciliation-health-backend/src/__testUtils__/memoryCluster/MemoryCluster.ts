import { reconcileApplications } from './controllers/argo';
import { collectGarbage, emptyNamespaces } from './controllers/deletion';
import { reconcileReleases } from './controllers/helm';
import { reconcileKustomizations } from './controllers/kustomize';
import {
  reconcileDatabases,
  reconcileDataBoxes,
} from './controllers/operators';
import {
  bindClaims,
  protectClaims,
  reclaimVolumes,
} from './controllers/storage';
import { runJobs, runPods, runWorkloads } from './controllers/workloads';
import {
  copyOf,
  isFinished,
  isTerminating,
  keyOf,
  merge,
  timestamp,
} from './objects';

const controllers = [
  collectGarbage,
  emptyNamespaces,
  runWorkloads,
  runJobs,
  runPods,
  protectClaims,
  reclaimVolumes,
  bindClaims,
  reconcileKustomizations,
  reconcileReleases,
  reconcileApplications,
  reconcileDataBoxes,
  reconcileDatabases,
];

const MAX_ROUNDS = 100;
const POD_GRACE_SECONDS = 1;

export interface Chart {
  objects: any[];
  hooks?: any[];
  /** So many of the next attempts fail. */
  failures?: number;
}

/**
 * An API server's storage with stand-ins for the controllers around it. It goes by `Date.now()`, and knows nothing of
 * the engine. All its state is plain data, so that many runs can start from one copy.
 */
export class MemoryCluster {
  objects: Record<string, any> = {};
  /** Manifests by path. Flux sees `unfetched` in place of `manifests` once it is asked to reconcile. */
  git: Record<
    string,
    { revision: number; manifests: any[]; unfetched?: any[] }
  > = {};
  /** By release name. Like values in a Secret, a change is seen only at the next attempt. */
  charts: Record<string, Chart> = {};
  /** Volumes and stores that lost their holder while nothing retained them. */
  freedUnretained: string[] = [];
  /** Volumes and stores whose data is gone. */
  destroyed: string[] = [];
  /** One entry for each run: the Job, or the CronJob that owns it. */
  jobRuns: string[] = [];
  changedAt = Date.now();
  /** When a controller next has something to do by itself. */
  dueAt = Infinity;
  private version = 0;
  private settledVersion = 0;
  private notes: Record<string, any> = {};

  copy(): MemoryCluster {
    return Object.assign(new MemoryCluster(), copyOf(this), { dueAt: 0 });
  }

  get(key: string) {
    return this.objects[key];
  }

  /** The same object, not another of its name. */
  find(object) {
    const live = this.get(keyOf(object));
    return live?.metadata.uid === (object.metadata ?? object).uid
      ? live
      : undefined;
  }

  list(kind?: string, namespace?: string) {
    return Object.values(this.objects).filter(
      object =>
        (!kind || object.kind === kind) &&
        (!namespace || object.metadata.namespace === namespace),
    );
  }

  dependentsOf({ metadata }) {
    return this.list().filter(object =>
      object.metadata.ownerReferences?.some(({ uid }) => uid === metadata.uid),
    );
  }

  admits({ metadata: { namespace } }): boolean {
    const home = this.get(`Namespace/${namespace}`);
    return !namespace || (home !== undefined && !isTerminating(home));
  }

  /** Gives nothing if the name is taken or the namespace takes no objects. */
  create(source, ...changes) {
    const object = merge({}, source, ...changes);
    if (this.get(keyOf(object)) || !this.admits(object)) return undefined;
    this.touch(object);
    merge(object.metadata, {
      uid: `uid-${this.version}`,
      generation: 1,
      creationTimestamp: timestamp(),
    });
    this.objects[keyOf(object)] = object;
    return object;
  }

  /** Fields that the source does not name stay as they are. */
  apply(source, ...changes) {
    const live = this.get(keyOf(source));
    return live
      ? this.update(live, source, ...changes)
      : this.create(source, ...changes);
  }

  update(object, ...changes) {
    return this.replace(object, merge(copyOf(object), ...changes));
  }

  replace(object, next) {
    if (JSON.stringify(next) === JSON.stringify(object)) return object;
    if (JSON.stringify(next.spec) !== JSON.stringify(object.spec))
      next.metadata.generation++;
    for (const key of Object.keys(object))
      if (!(key in next)) delete object[key];
    this.touch(Object.assign(object, next));
    return object;
  }

  setFinalizer(object, name: string, isSet: boolean) {
    const { finalizers = [] } = object.metadata;
    if (finalizers.includes(name) === isSet) return;
    this.update(object, {
      metadata: {
        finalizers: isSet
          ? [...finalizers, name]
          : finalizers.filter(one => one !== name),
      },
    });
  }

  delete(object, propagation = 'Background') {
    if (isTerminating(object)) return;
    if (propagation === 'Foreground')
      this.setFinalizer(object, 'foregroundDeletion', true);
    this.update(object, { metadata: { deletionTimestamp: timestamp() } });
  }

  commit(path: string, manifests: any[]) {
    this.git[path] = { revision: ++this.version, manifests };
  }

  /** What a controller remembers of an object. */
  notesOn({ metadata }) {
    return (this.notes[metadata.uid] ??= {});
  }

  /** True once, when this long has passed since the first time of asking. */
  hasWaited(object, what: string, seconds: number): boolean {
    const notes = this.notesOn(object);
    notes[what] ??= Date.now() + seconds * 1000;
    if (Date.now() < notes[what]) {
      this.dueAt = Math.min(this.dueAt, notes[what]);
      return false;
    }
    return delete notes[what];
  }

  /** Lets the controllers do all that they can do at this moment. */
  settle() {
    if (this.version === this.settledVersion && Date.now() < this.dueAt) return;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.settledVersion = this.version;
      this.dueAt = Infinity;
      for (const object of this.list().filter(isTerminating))
        this.removeIfFree(object);
      for (const controller of controllers) controller(this);
      if (this.version === this.settledVersion) return;
    }
    throw new Error('The controllers never come to rest.');
  }

  private removeIfFree(object) {
    const { kind, metadata } = object;
    const isHeld =
      metadata.finalizers?.length > 0 ||
      (kind === 'Namespace' &&
        this.list(undefined, metadata.name).length > 0) ||
      (kind === 'Pod' &&
        !isFinished(object) &&
        !this.hasWaited(object, 'grace', POD_GRACE_SECONDS));
    if (isHeld) return;
    this.touch(object);
    delete this.objects[keyOf(object)];
    delete this.notes[metadata.uid];
  }

  private touch({ metadata }) {
    metadata.resourceVersion = String(++this.version);
    this.changedAt = Date.now();
  }
}
