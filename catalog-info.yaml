apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: reconciliation-health
  title: Reconciliation Health
  description: Backstage plugins that say why something in a Kubernetes cluster is stuck
  tags: [backstage, kubernetes, flux, argocd]
spec:
  type: library
  owner: platform
  lifecycle: experimental
