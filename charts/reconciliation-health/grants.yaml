# ./yarnw rbac writes this file from the engine. Do not edit it.
# For each value: the rules that are bound where it applies, those that are added if that is the whole cluster,
# those that are always bound cluster-wide, and its verbs on the extraKinds.
reader.enabled:
  name: reader
  rules:
    - {apiGroups: [''], resources: [configmaps, events, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [list, watch]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [list, watch]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [list, watch]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [list, watch]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [list, watch]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [list, watch]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [list, watch]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [list, watch]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [list, watch]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [list, watch]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: ['*'], verbs: [list, watch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [list, watch]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [list, watch]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: ['*'], verbs: [list, watch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [list, watch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [list, watch]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: ['*'], verbs: [list, watch]}
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [list, watch]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list, watch]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [list, watch]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [list, watch]}
    - {apiGroups: [cert-manager.io], resources: [clusterissuers], verbs: [list, watch]}
    - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [list, watch]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [list, watch]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [list, watch]}
    - {apiGroups: [pkg.crossplane.io], resources: [configurations, functions, providers], verbs: [list, watch]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [list, watch]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [list, watch]}
  onExtraKinds:
    - list
    - watch
reader.helmRecords:
  name: reader-helm-records
  rules:
    - {apiGroups: [''], resources: [secrets], verbs: [list, watch]}
  unlimitedRules: []
  clusterRules: []
  onExtraKinds: []
reader.logs:
  name: reader-logs
  rules:
    - {apiGroups: [''], resources: [pods/log], verbs: [get]}
  unlimitedRules: []
  clusterRules: []
  onExtraKinds: []
actor.actions.purge-job:
  name: actor-purge-job
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, pods/log, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs], verbs: [get]}
    - {apiGroups: [batch], resources: [jobs], verbs: [get, delete]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.rerun-job:
  name: actor-rerun-job
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, pods/log, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs], verbs: [get]}
    - {apiGroups: [batch], resources: [jobs], verbs: [get, create, patch, delete]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.release-claim:
  name: actor-release-claim
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods/log, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: [''], resources: [pods], verbs: [get, delete]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.retry-release:
  name: actor-retry-release
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.uninstall-release:
  name: actor-uninstall-release
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: [''], resources: [secrets], verbs: [get, create, patch]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, create, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.unlock-release:
  name: actor-unlock-release
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: [''], resources: [secrets], verbs: [get, patch]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, persistentvolumes], verbs: [get, list]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
actor.actions.decommission:
  name: actor-decommission
  rules:
    - {apiGroups: [''], resources: [configmaps, endpoints, limitranges, persistentvolumeclaims, pods, podtemplates, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get, patch, delete]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: [''], resources: [namespaces], verbs: [get, patch]}
    - {apiGroups: [''], resources: [pods/log], verbs: [get]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get, patch, delete]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get, patch, delete]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get, patch, delete]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, patch, delete]}
    - {apiGroups: [batch], resources: [cronjobs], verbs: [get, patch, delete]}
    - {apiGroups: [batch], resources: [jobs], verbs: [get, create, patch, delete]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get, patch, delete]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get, patch, delete]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, patch, delete]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, patch, delete]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, patch, delete]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get, patch, delete]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, referencegrants, tcproutes, tlsroutes, udproutes], verbs: [get, patch, delete]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get, patch, delete]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects, triggerauthentications], verbs: [get, patch, delete]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch, delete]}
    - {apiGroups: [monitoring.coreos.com], resources: [podmonitors, prometheusrules, servicemonitors], verbs: [get, patch, delete]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses, networkpolicies], verbs: [get, patch, delete]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, patch, delete]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get, patch, delete]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, roles], verbs: [get, delete]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, patch, delete]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, patch, delete]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings, validatingwebhookconfigurations], verbs: [get, patch, delete]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, patch, delete]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get, patch, delete]}
    - {apiGroups: [cert-manager.io], resources: [clusterissuers], verbs: [get, patch, delete]}
    - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [get, patch, delete]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, patch, delete]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get, patch, delete]}
    - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get, patch, delete]}
    - {apiGroups: [pkg.crossplane.io], resources: [configurations, functions, providers], verbs: [get, patch, delete]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings, clusterroles], verbs: [get, delete]}
    - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, patch, delete]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, patch, delete]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
    - delete
actor.actions.finalize:
  name: actor-finalize
  rules:
    - {apiGroups: [''], resources: [configmaps, endpoints, limitranges, persistentvolumeclaims, pods, podtemplates, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get, patch, delete]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: [''], resources: [namespaces], verbs: [get, patch]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get, patch, delete]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get, patch, delete]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get, patch, delete]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, patch, delete]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, patch, delete]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get, patch, delete]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get, patch, delete]}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, patch, delete]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, patch, delete]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, patch, delete]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get, patch, delete]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, referencegrants, tcproutes, tlsroutes, udproutes], verbs: [get, patch, delete]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch, delete]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get, patch, delete]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects, triggerauthentications], verbs: [get, patch, delete]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch, delete]}
    - {apiGroups: [monitoring.coreos.com], resources: [podmonitors, prometheusrules, servicemonitors], verbs: [get, patch, delete]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses, networkpolicies], verbs: [get, patch, delete]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, patch, delete]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get, patch, delete]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, roles], verbs: [get, delete]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, patch, delete]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, patch, delete]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, delete]}
    - {apiGroups: [''], resources: [nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingadmissionpolicies, validatingadmissionpolicybindings, validatingwebhookconfigurations], verbs: [get, patch, delete]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, patch, delete]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get, patch, delete]}
    - {apiGroups: [cert-manager.io], resources: [clusterissuers], verbs: [get, patch, delete]}
    - {apiGroups: [external-secrets.io], resources: [clustersecretstores], verbs: [get, patch, delete]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gatewayclasses], verbs: [get, patch, delete]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get, patch, delete]}
    - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get, patch, delete]}
    - {apiGroups: [pkg.crossplane.io], resources: [configurations, functions, providers], verbs: [get, patch, delete]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings, clusterroles], verbs: [get, delete]}
    - {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, patch, delete]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotcontents], verbs: [get, patch, delete]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, patch, delete]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
    - delete
actor.actions.reattach-data:
  name: actor-reattach-data
  rules:
    - {apiGroups: [''], resources: [configmaps, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events, persistentvolumeclaims, secrets], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.purge-data:
  name: actor-purge-data
  rules:
    - {apiGroups: [''], resources: [events], verbs: [create]}
    - {apiGroups: [''], resources: [persistentvolumeclaims], verbs: [list]}
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.restart:
  name: actor-restart
  rules:
    - {apiGroups: [''], resources: [events], verbs: [get, list, create]}
    - {apiGroups: [''], resources: [persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get, list]}
    - {apiGroups: [''], resources: [pods/eviction], verbs: [create]}
    - {apiGroups: [''], resources: [pods/log], verbs: [get]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get, list]}
    - {apiGroups: [apps], resources: [controllerrevisions, replicasets], verbs: [get, list]}
    - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get, list]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, list]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get, list]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get, list]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, list]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get, list]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get, list]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get, list]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, persistentvolumes], verbs: [get, list]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
actor.retainVolumes:
  name: actor-retain-volumes
  rules: []
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, patch]}
  onExtraKinds: []
actor.actions.rollback:
  name: actor-rollback
  rules:
    - {apiGroups: [''], resources: [configmaps], verbs: [list]}
    - {apiGroups: [''], resources: [events], verbs: [get, list, create]}
    - {apiGroups: [''], resources: [persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get, list]}
    - {apiGroups: [''], resources: [pods/eviction], verbs: [create]}
    - {apiGroups: [''], resources: [pods/log], verbs: [get]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get, list]}
    - {apiGroups: [apps], resources: [controllerrevisions, replicasets], verbs: [get, list]}
    - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get, list]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, list]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get, list]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get, list]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, list]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get, list]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get, list]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get, list]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, persistentvolumes], verbs: [get, list]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
actor.pauseForRollback:
  name: actor-pause-for-rollback
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, patch]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, persistentvolumes], verbs: [get, list]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds: []
actor.actions.reconcile:
  name: actor-reconcile
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, patch]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, patch]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.resume:
  name: actor-resume
  rules:
    - {apiGroups: [''], resources: [configmaps, persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, secrets, serviceaccounts, services], verbs: [get]}
    - {apiGroups: [''], resources: [events], verbs: [get, create]}
    - {apiGroups: ['*'], resources: ['*'], verbs: [list]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, replicasets, statefulsets], verbs: [get]}
    - {apiGroups: [apps], resources: [deployments], verbs: [get, patch]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applicationsets, appprojects, experiments, rollouts], verbs: [get]}
    - {apiGroups: [argoproj.io], resources: [applications], verbs: [get, patch]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, patch]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, patch]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, patch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, patch]}
  unlimitedRules:
    - {apiGroups: [''], resources: [namespaces, nodes, persistentvolumes], verbs: [get]}
    - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [get]}
    - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get]}
    - {apiGroups: [apiregistration.k8s.io], resources: [apiservices], verbs: [get]}
    - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get]}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings], verbs: [get]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get]}
  clusterRules:
    - {apiGroups: [''], resources: [namespaces], verbs: [get, list]}
    - {apiGroups: [''], resources: [persistentvolumes], verbs: [get, list, patch]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
    - patch
actor.actions.delete-pod:
  name: actor-delete-pod
  rules:
    - {apiGroups: [''], resources: [events], verbs: [get, list, create]}
    - {apiGroups: [''], resources: [persistentvolumeclaims, pods, replicationcontrollers, resourcequotas, serviceaccounts, services], verbs: [get, list]}
    - {apiGroups: [''], resources: [pods/eviction], verbs: [create]}
    - {apiGroups: [''], resources: [pods/log], verbs: [get]}
    - {apiGroups: [acme.cert-manager.io], resources: [challenges, orders], verbs: [get, list]}
    - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [get, list]}
    - {apiGroups: [argoproj.io], resources: [analysisruns, applications, applicationsets, appprojects, experiments, rollouts], verbs: [get, list]}
    - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list]}
    - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [get, list]}
    - {apiGroups: [bitnami.com], resources: [sealedsecrets], verbs: [get, list]}
    - {apiGroups: [cert-manager.io], resources: [certificaterequests, certificates, issuers], verbs: [get, list]}
    - {apiGroups: [core.strimzi.io], resources: [strimzipodsets], verbs: [get, list]}
    - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list]}
    - {apiGroups: [external-secrets.io], resources: [externalsecrets, pushsecrets, secretstores], verbs: [get, list]}
    - {apiGroups: [gateway.networking.k8s.io], resources: [gateways, grpcroutes, httproutes, tcproutes, tlsroutes, udproutes], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kafka.strimzi.io], resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics, kafkausers], verbs: [get, list]}
    - {apiGroups: [keda.sh], resources: [scaledjobs, scaledobjects], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list]}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [get, list]}
    - {apiGroups: [postgresql.cnpg.io], resources: [backups, clusters, scheduledbackups], verbs: [get, list]}
    - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list]}
    - {apiGroups: [source.toolkit.fluxcd.io], resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories], verbs: [get, list]}
  unlimitedRules: []
  clusterRules:
    - {apiGroups: [''], resources: [namespaces, persistentvolumes], verbs: [get, list]}
    - {apiGroups: [''], resources: [nodes], verbs: [list]}
    - {apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects], verbs: [get, list]}
    - {apiGroups: [helm.toolkit.fluxcd.io], resources: [helmreleases], verbs: [get, list]}
    - {apiGroups: [kustomize.toolkit.fluxcd.io], resources: [kustomizations], verbs: [get, list]}
    - {apiGroups: [storage.k8s.io], resources: [csidrivers, storageclasses], verbs: [get, list]}
  onExtraKinds:
    - get
    - list
actor.anyKind:
  name: actor-any-kind
  rules:
    - {apiGroups: ['*'], resources: ['*'], verbs: [list, patch, delete]}
  unlimitedRules: []
  clusterRules: []
  onExtraKinds: []
