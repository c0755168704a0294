apiVersion: v1
kind: Namespace
metadata:
  name: reconciliation-health
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: reader
  namespace: reconciliation-health
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        reconciliation-health/aggregate-to-read: 'true'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read-built-in
  labels:
    reconciliation-health/aggregate-to-read: 'true'
rules:
  - apiGroups: ['']
    resources:
      - configmaps
      - events
      - persistentvolumeclaims
      - pods
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets, appprojects]
    verbs: [list, watch]
  - apiGroups:
      - helm.toolkit.fluxcd.io
      - kustomize.toolkit.fluxcd.io
      - source.toolkit.fluxcd.io
    resources: ['*']
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read-cluster
rules:
  - apiGroups: ['']
    resources: [namespaces, nodes, persistentvolumes]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
    verbs: [list, watch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: reconciliation-health-read-cluster
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: reconciliation-health-read-cluster
subjects:
  - kind: ServiceAccount
    name: reader
    namespace: reconciliation-health
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: reconciliation-health-read
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: reconciliation-health-read
subjects:
  - kind: ServiceAccount
    name: reader
    namespace: reconciliation-health
---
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
    resources: [events]
    verbs: [create]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [create]
---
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: reconciliation-health-act
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: reconciliation-health-act
subjects:
  - kind: ServiceAccount
    name: actor
    namespace: reconciliation-health
