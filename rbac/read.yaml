# The account that scans, and its roles. It can read ConfigMaps and logs, and no Secrets.
# Add read-everywhere.yaml, or read-namespace.yaml in each namespace.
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
  name: reader
  namespace: reconciliation-health
---
# To add your own kinds, give a ClusterRole this label.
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
    resources: [configmaps, events, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [applications, applicationsets, appprojects]
    verbs: [list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: ['*']
    verbs: [list, watch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: ['*']
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: ['*']
    verbs: [list, watch]
---
# The common operators. A cluster without one needs no change here.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read-operators
  labels:
    reconciliation-health/aggregate-to-read: 'true'
rules:
  - apiGroups: [acme.cert-manager.io]
    resources: [challenges, orders]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [analysisruns, experiments, rollouts]
    verbs: [list, watch]
  - apiGroups: [bitnami.com]
    resources: [sealedsecrets]
    verbs: [list, watch]
  - apiGroups: [cert-manager.io]
    resources: [certificaterequests, certificates, issuers]
    verbs: [list, watch]
  - apiGroups: [core.strimzi.io]
    resources: [strimzipodsets]
    verbs: [list, watch]
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, pushsecrets, secretstores]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes]
    verbs: [list, watch]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers]
    verbs: [list, watch]
  - apiGroups: [keda.sh]
    resources: [scaledjobs, scaledobjects]
    verbs: [list, watch]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusters, scheduledbackups]
    verbs: [list, watch]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshots]
    verbs: [list, watch]
---
# What lies in no namespace, and can still be the cause of trouble in one.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: reconciliation-health-read-cluster
rules:
  - apiGroups: ['']
    resources: [namespaces, nodes, persistentvolumes]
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
  - apiGroups: [cert-manager.io]
    resources: [clusterissuers]
    verbs: [list, watch]
  - apiGroups: [external-secrets.io]
    resources: [clustersecretstores]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses]
    verbs: [list, watch]
  - apiGroups: [pkg.crossplane.io]
    resources: [configurations, functions, providers]
    verbs: [list, watch]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotcontents]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, storageclasses]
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
