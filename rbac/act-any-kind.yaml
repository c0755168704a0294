# Optional. Lets the account of act.yaml change and delete objects of every kind, roles and bindings included.
# Wherever that account is bound, it is then as strong as an administrator.
#
# ./yarnw rbac writes this file from the engine. Do not edit it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act-any-kind
  labels:
    reconciliation-health/aggregate-to-act: 'true'
rules:
  - apiGroups: ['*']
    resources: ['*']
    verbs: [list, patch, delete]
