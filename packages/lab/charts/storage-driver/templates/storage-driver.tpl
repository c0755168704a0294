{{- $labels := toJson .Values.labels }}
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: {{ .Values.driverName }}
  labels: {{ $labels }}
spec:
  attachRequired: false
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: {{ .Values.storageClassName }}
  labels: {{ $labels }}
provisioner: {{ .Values.driverName }}
reclaimPolicy: Delete
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ .Release.Name }}-node
  labels: {{ $labels }}
spec:
  selector:
    matchLabels: { app: {{ .Release.Name }}-node }
  template:
    metadata:
      labels: { app: {{ .Release.Name }}-node }
      annotations:
        lab.reconciliation-health/needs-node-label: topology.kubernetes.io/region,topology.kubernetes.io/zone
        lab.reconciliation-health/log: Starting the node plugin of {{ .Values.driverName }}
        lab.reconciliation-health/failure-log: 'fatal: node has no topology.kubernetes.io/region or topology.kubernetes.io/zone label'
    spec:
      containers:
        - name: node-plugin
          image: registry.example.com/storage-driver:{{ .Chart.AppVersion }}
          args: ['--log-level={{ .Values.logLevel }}']
          terminationMessagePolicy: FallbackToLogsOnError
