{{- range list "reader" "actor" }}
{{- if include "access.exists" (dict "root" $ "account" .) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ . }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "access.labels" $ | nindent 4 }}
{{- end }}
{{- end }}
