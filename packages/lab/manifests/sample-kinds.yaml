# Adds the sample operator's kinds to the reader, as an adopter adds theirs.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lab-sample-kinds
  labels:
    reconciliation-health/aggregate-to-read: 'true'
rules:
  - apiGroups: [lab.reconciliation-health.dev]
    resources: ['*']
    verbs: [list, watch]
  # The example app's Kubernetes tab uses the same account, and lists these too.
  - apiGroups: ['']
    resources: [limitranges]
    verbs: [list]
