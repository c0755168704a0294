# The account that carries out actions, with the grants of all of them. Never give it to the Kubernetes plugin.
# Wherever it is bound, its token can read every Secret, run code as any service account and delete workloads and claims.
# The Helm chart can grant less: see docs/cluster-access.md.
# Add act-everywhere.yaml, or act-namespace.yaml in each namespace.
#
# ./yarnw rbac writes this file from the engine. Do not edit it.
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
# To add your own kinds, give a ClusterRole this label.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        reconciliation-health/aggregate-to-act: 'true'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act-built-in
  labels:
    reconciliation-health/aggregate-to-act: 'true'
rules:
  - apiGroups: ['']
    resources: [configmaps, endpoints, limitranges, namespaces, pods, podtemplates, replicationcontrollers, resourcequotas, serviceaccounts, services]
    verbs: [get, patch, delete]
  - apiGroups: ['']
    resources: [events]
    verbs: [get, create]
  - apiGroups: ['']
    resources: [nodes, persistentvolumes, pods/log]
    verbs: [get]
  - apiGroups: ['']
    resources: [persistentvolumeclaims, secrets]
    verbs: [get, create, patch, delete]
  - apiGroups: ['']
    resources: [pods/eviction]
    verbs: [create]
  - apiGroups: ['*']
    resources: ['*']
    verbs: [list]
  - apiGroups: [acme.cert-manager.io]
    resources: [challenges, orders]
    verbs: [get, patch, delete]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings, validatingwebhookconfigurations]
    verbs: [get, patch, delete]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, patch, delete]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [get, patch, delete]
  - apiGroups: [apps]
    resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, patch, delete]
  - apiGroups: [argoproj.io]
    resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts]
    verbs: [get, patch, delete]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, patch, delete]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, patch, delete]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, create, patch, delete]
  - apiGroups: [bitnami.com]
    resources: [sealedsecrets]
    verbs: [get, patch, delete]
  - apiGroups: [cert-manager.io]
    resources: [certificaterequests, certificates, clusterissuers, issuers]
    verbs: [get, patch, delete]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, patch, delete]
  - apiGroups: [core.strimzi.io]
    resources: [strimzipodsets]
    verbs: [get, patch, delete]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, patch, delete]
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores, externalsecrets, pushsecrets, secretstores]
    verbs: [get, patch, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses, gateways, grpcroutes, httproutes, referencegrants, tcproutes, tlsroutes, udproutes]
    verbs: [get, patch, delete]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, create, patch, delete]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers]
    verbs: [get, patch, delete]
  - apiGroups: [keda.sh]
    resources: [scaledjobs, scaledobjects, triggerauthentications]
    verbs: [get, patch, delete]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get, patch, delete]
  - apiGroups: [monitoring.coreos.com]
    resources: [podmonitors, prometheusrules, servicemonitors]
    verbs: [get, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses, ingresses, networkpolicies]
    verbs: [get, patch, delete]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [get, patch, delete]
  - apiGroups: [pkg.crossplane.io]
    resources: [configurations, functions, providers]
    verbs: [get, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, patch, delete]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, scheduledbackups]
    verbs: [get, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings, clusterroles, rolebindings, roles]
    verbs: [get, delete]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get, patch, delete]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotcontents, volumesnapshots]
    verbs: [get, patch, delete]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories]
    verbs: [get, patch, delete]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
    verbs: [get, patch, delete]
---
# What an action in one namespace needs beyond it: to retain volumes, and to see who else claims its objects.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-act-cluster
rules:
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list]
  - apiGroups: ['']
    resources: [persistentvolumes]
    verbs: [get, list, patch]
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets, appprojects]
    verbs: [get, list]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, list]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get, list]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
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
