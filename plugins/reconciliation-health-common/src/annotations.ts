/**
 * The catalog annotations that say which objects are an entity's.
 * @public
 */
export const entityAnnotations = {
  kubernetesId: 'backstage.io/kubernetes-id',
  labelSelector: 'backstage.io/kubernetes-label-selector',
  namespace: 'backstage.io/kubernetes-namespace',
  cluster: 'backstage.io/kubernetes-cluster',
  argoAppName: 'argocd/app-name',
  argoAppSelector: 'argocd/app-selector',
  argoAppNamespace: 'argocd/app-namespace',
} as const;
