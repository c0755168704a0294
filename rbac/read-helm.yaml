# Optional. Lets the account of read.yaml see plain Helm releases, wherever that account is bound.
#
# A scan asks only for the metadata of Secrets labelled owner=helm. RBAC cannot limit a rule to labels or to metadata,
# so whoever holds this account's token can read every Secret there in full. If the Kubernetes plugin uses the same
# account, so can anyone who may use its proxy.
#
# To grant it in some namespaces only, remove the label and bind this role in each with a RoleBinding.
#
# ./yarnw rbac writes this file from the engine. Do not edit it.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read-helm
  labels:
    reconciliation-health/aggregate-to-read: 'true'
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [list, watch]
