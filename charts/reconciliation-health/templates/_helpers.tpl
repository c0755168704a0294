{{- define "access.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service | quote }}
{{- end }}

{{/* Not empty if the account, `reader` or `actor`, is to exist. */}}
{{- define "access.exists" -}}
{{- if eq .account "reader" }}
  {{- if .root.Values.reader.enabled }}true{{ end }}
{{- else }}
  {{- range .root.Values.actor.actions }}{{ if . }}true{{ end }}{{ end }}
{{- end }}
{{- end }}

{{/* A ClusterRole with `body`, bound to `account` in `namespaces` or, with none, in the whole cluster. */}}
{{- define "access.role" }}
{{- $name := printf "%s-%s" .root.Release.Name .name }}
{{- $subjects := list (dict "kind" "ServiceAccount" "name" .account "namespace" .root.Release.Namespace) }}
{{- $subjects = concat $subjects ((index .root.Values .account).extraSubjects | default list) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
  labels: {{- include "access.labels" .root | nindent 4 }}
{{ toYaml .body }}
{{- range .namespaces | default (list "") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if . }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ $name | quote }}
  {{- if . }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "access.labels" $.root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name | quote }}
subjects: {{- toYaml $subjects | nindent 2 }}
{{- end }}
{{- end }}
