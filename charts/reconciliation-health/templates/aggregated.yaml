{{- /* An operator's own chart can add its kinds to the reader, with a ClusterRole that has this label. */}}
{{- if .Values.reader.enabled }}
  {{- $selector := dict "matchLabels" (dict "reconciliation-health/aggregate-to-read" "true") }}
  {{- $body := dict "aggregationRule" (dict "clusterRoleSelectors" (list $selector)) }}
  {{- include "access.role" (dict "root" $ "account" "reader" "name" "reader-aggregated" "body" $body "namespaces" .Values.reader.namespaces) }}
{{- end }}
