{{- range .Values.objects }}
---
{{ toYaml (merge (deepCopy .) (dict "metadata" (dict "labels" (dict "app.kubernetes.io/managed-by" $.Release.Service)))) }}
{{- end }}
