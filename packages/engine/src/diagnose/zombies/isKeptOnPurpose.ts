import type { ClusterObject } from '../../model/ClusterObject';

const FLUX_OPT_OUTS = {
  prune: 'disabled',
  reconcile: 'disabled',
  ssa: 'ignore',
};

/** Whether an object tells Helm, Flux or Argo CD to leave it behind. */
export function isKeptOnPurpose({
  annotations,
  labels,
}: ClusterObject): boolean {
  return (
    annotations['helm.sh/resource-policy'] === 'keep' ||
    /\bDelete=false\b/.test(
      annotations['argocd.argoproj.io/sync-options'] ?? '',
    ) ||
    Object.entries(FLUX_OPT_OUTS).some(([name, value]) => {
      const key = `kustomize.toolkit.fluxcd.io/${name}`;
      return (annotations[key] ?? labels[key])?.toLowerCase() === value;
    })
  );
}
