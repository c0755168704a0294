/**
 * - `owns`: an owner reference, from the owner.
 * - `manages`: from a HelmRelease, Kustomization or Application to what it applied.
 * - `mounts`: from a pod, or a workload whose pods would, to a claim.
 * - `binds`: from a claim to its volume.
 * - `scales`: from an autoscaler to its target.
 * - `dependsOn`, `sourcedFrom`: from a Flux object to what it waits for.
 * @public
 */
export type Relation =
  | 'owns'
  | 'manages'
  | 'mounts'
  | 'binds'
  | 'scales'
  | 'dependsOn'
  | 'sourcedFrom';
