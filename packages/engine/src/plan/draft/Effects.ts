import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';

/**
 * How near a plan comes to an object that is not meant to go.
 * - `beside`: it is next to what goes, and not within any controller's reach.
 * - `used`: a workload that the plan starts again mounts it.
 * - `controller`: a controller that the plan wakes could remove it.
 * - `code`: a hook, a teardown Job or an unfamiliar operator can reach it.
 */
export type Exposure = (typeof exposures)[number];
const exposures = ['beside', 'used', 'controller', 'code'] as const;

/** All that a plan does to the cluster, said once. Protection, consent, retention and locks read it. */
export class Effects {
  /** What goes, or may go. */
  readonly removal = new Set<ClusterObject>();
  /** The part of the removal that depends on what a controller decides. */
  readonly uncertain = new Set<ClusterObject>();
  /** The part of the removal whose data is destroyed on purpose. */
  readonly destroyed = new Set<ClusterObject>();
  readonly written = new Set<ClusterObject>();
  /** The roots that are set to work because their source or what they wait for is. */
  readonly woken = new Set<ClusterObject>();
  readonly exposed = new Map<ClusterObject, Exposure>();
  /** What stays on purpose, and why. */
  readonly spared = new Map<ClusterObject, string>();
  /** What a GitOps tool will leave alone, because the plan sets its opt-out first. */
  readonly optedOut = new Set<ClusterObject>();
  /** A tool's own records of an object, such as Helm's Secrets. That object's consent covers them. */
  readonly bookkeeping = new Set<ClusterObject>();

  get goes(): ClusterObject[] {
    return [...this.removal].filter(object => !this.uncertain.has(object));
  }

  /** Says whether this is news: the object is new to the removal, or has become certain to go. */
  remove(object: ClusterObject, isCertain: boolean): boolean {
    if (this.removal.has(object))
      return isCertain && this.uncertain.delete(object);
    this.removal.add(object);
    if (!isCertain) this.uncertain.add(object);
    return true;
  }

  /** The nearest exposure counts. */
  expose(objects: Iterable<ClusterObject>, exposure: Exposure): void {
    for (const object of objects) {
      const known = this.exposed.get(object) ?? exposure;
      if (exposures.indexOf(exposure) >= exposures.indexOf(known))
        this.exposed.set(object, exposure);
    }
  }

  exposedTo(...wanted: Exposure[]): ClusterObject[] {
    return [...this.exposed].flatMap(([object, exposure]) =>
      wanted.includes(exposure) ? [object] : [],
    );
  }

  /** Whether the plan could change or remove it, so that it is no bystander. */
  reaches(object: ClusterObject): boolean {
    const exposure = this.exposed.get(object);
    return (
      this.removal.has(object) ||
      exposure === 'controller' ||
      exposure === 'code'
    );
  }

  /** Pods, runs and endpoints that a controller within the plan's reach makes and drops by itself. None holds data. */
  isRoutine(graph: ClusterGraph, object: ClusterObject): boolean {
    return (
      (isWorkload(object) ||
        [
          'EndpointSlice',
          'Endpoints',
          'ControllerRevision',
          'CiliumEndpoint',
        ].includes(object.kind)) &&
      graph
        .ownersOf(object)
        .some(owner => this.reaches(owner) && !Job.is(owner))
    );
  }
}
