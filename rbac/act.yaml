# The account that carries out actions, and its roles. Never give it to the Kubernetes plugin.
# Add act-everywhere.yaml, or act-namespace.yaml in each namespace.
apiVersion: v1
kind: Namespace
metadata:
  name: reconciliation-health
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: actor
  namespace: reconciliation-health
---
# Wherever this is bound, it is as strong as an administrator. A plan must see all that a deletion takes, Helm's
# records in Secrets included, and a component can consist of any kind.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act
rules:
  - apiGroups: ['*']
    resources: ['*']
    verbs: [get, list, patch, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create]
  - apiGroups: ['']
    resources: [events, persistentvolumeclaims, pods/eviction, secrets]
    verbs: [create]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [create]
---
# What an action in one namespace needs beyond it: to retain volumes, and to see who else claims its objects.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act-cluster
rules:
  - apiGroups: ['']
    resources: [persistentvolumes]
    verbs: [get, list, patch]
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
    verbs: [get, list]
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets, appprojects]
    verbs: [get, list]
  - apiGroups: [helm.toolkit.fluxcd.io, kustomize.toolkit.fluxcd.io]
    resources: [helmreleases, kustomizations]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: reconciliation-health-act-cluster
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: reconciliation-health-act-cluster
subjects:
  - kind: ServiceAccount
    name: actor
    namespace: reconciliation-health
