/**
 * The catalog annotations that say which objects are an entity's.
 * @public
 */
export const entityAnnotations = {
  kubernetesId: 'backstage.io/kubernetes-id',
  labelSelector: 'backstage.io/kubernetes-label-selector',
  /** The Kubernetes plugin reads one name here. A comma list works for this plugin, but empties that one's tab. */
  namespace: 'backstage.io/kubernetes-namespace',
  /** Likewise one name. Under the service locator `catalogRelation`, neither plugin reads it. */
  cluster: 'backstage.io/kubernetes-cluster',
  /** A comma list, which takes the place of `namespace`. */
  namespaces: 'reconciliation-health/namespaces',
  /** A comma list, which takes the place of `cluster`, and of the entity's dependencies under `catalogRelation`. */
  clusters: 'reconciliation-health/clusters',
  argoAppName: 'argocd/app-name',
  argoAppSelector: 'argocd/app-selector',
  argoAppNamespace: 'argocd/app-namespace',
} as const;
