{{- $labels := merge (dict "app.kubernetes.io/managed-by" .Release.Service) .Values.flux.labels }}
{{- range .Values.objects }}
---
{{ toYaml (merge (deepCopy .) (dict "metadata" (dict "namespace" $.Values.flux.namespace "labels" (deepCopy $labels)))) }}
{{- end }}
