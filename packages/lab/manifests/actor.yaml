# The account that carries out actions. It reads everything, because a plan must see all that a deletion takes.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: actor
  namespace: lab-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lab-actor
rules:
  # The wildcard covers subresources too, such as pods/log.
  - apiGroups: ['*']
    resources: ['*']
    verbs: [get, list, patch, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create]
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [create]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lab-actor
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lab-actor
subjects:
  - kind: ServiceAccount
    name: actor
    namespace: lab-system
