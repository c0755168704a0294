# Lets the account of read.yaml read in the namespace that this is applied to.
#
# ./yarnw rbac writes this file from the engine. Do not edit it.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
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
