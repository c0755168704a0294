# Lets the account of act.yaml act in the namespace that this is applied to.
#
# ./yarnw rbac writes this file from the engine. Do not edit it.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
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
