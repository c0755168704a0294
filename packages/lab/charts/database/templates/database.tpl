{{- $name := printf "%s-password" .Release.Name }}
{{- $existing := and (eq .Values.password "reused") (lookup "v1" "Secret" .Release.Namespace $name) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{ toJson .Values.labels }}
  {{- if eq .Values.password "hook" }}
  annotations: { helm.sh/hook: pre-install }
  {{- end }}
data:
  password: {{ if $existing }}{{ $existing.data.password }}{{ else }}{{ randAlphaNum 24 | b64enc }}{{ end }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-data
  labels: {{ toJson .Values.labels }}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {{ toJson .Values.labels }}
spec:
  selector:
    matchLabels: { app: {{ .Release.Name }} }
  template:
    metadata:
      labels: { app: {{ .Release.Name }} }
      annotations: {{ toJson (merge (dict "lab.reconciliation-health/locked-by" "/data/lock=PASSWORD") .Values.podAnnotations) }}
    spec:
      containers:
        - name: database
          image: registry.example.com/database:16
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: { name: {{ $name }}, key: password }
          volumeMounts: [{ name: data, mountPath: /data }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: {{ .Release.Name }}-data }
{{- if .Values.service }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector: { app: {{ .Release.Name }} }
  ports: [{ port: 5432 }]
{{- end }}
