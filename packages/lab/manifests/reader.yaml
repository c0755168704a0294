# Read-only access to everything that a diagnosis needs. Secrets are left out on purpose.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: reader
  namespace: lab-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lab-reader
rules:
  - apiGroups: ['']
    resources:
      - configmaps
      - endpoints
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - pods/log
      - replicationcontrollers
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [get, list, watch]
  - apiGroups:
      - admissionregistration.k8s.io
      - apiextensions.k8s.io
      - apiregistration.k8s.io
      - apps
      - argoproj.io
      - autoscaling
      - batch
      - discovery.k8s.io
      - events.k8s.io
      - helm.toolkit.fluxcd.io
      - kustomize.toolkit.fluxcd.io
      - lab.reconciliation-health.dev
      - metrics.k8s.io
      - networking.k8s.io
      - policy
      - source.toolkit.fluxcd.io
      - storage.k8s.io
    resources: ['*']
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lab-reader
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lab-reader
subjects:
  - kind: ServiceAccount
    name: reader
    namespace: lab-system
