{{- range $value, $grant := .Files.Get "grants.yaml" | fromYaml }}
  {{- $path := splitList "." $value }}
  {{- $account := first $path }}
  {{- $settings := index $.Values $account }}
  {{- $setting := $settings }}
  {{- range rest $path }}{{ $setting = get ($setting | default dict) . }}{{ end }}

  {{- if and $setting (include "access.exists" (dict "root" $ "account" $account)) }}
    {{- $namespaces := ternary $setting $settings.namespaces (kindIs "slice" $setting) }}
    {{- $rules := $grant.rules }}
    {{- if not $namespaces }}{{ $rules = concat $rules $grant.unlimitedRules }}{{ end }}
    {{- $clusterRules := $grant.clusterRules }}
    {{- if $grant.onExtraKinds }}
      {{- range $settings.extraKinds }}
        {{- $rule := dict "apiGroups" (list .group) "resources" .resources "verbs" $grant.onExtraKinds }}
        {{- if and .clusterWide $namespaces }}
          {{- /* A grant for some namespaces may read what is in none, and never change it. */}}
          {{- $clusterRules = append $clusterRules (set $rule "verbs" (without $rule.verbs "patch" "delete")) }}
        {{- else }}
          {{- $rules = append $rules $rule }}
        {{- end }}
      {{- end }}
    {{- end }}

    {{- $role := dict "root" $ "account" $account }}
    {{- if $rules }}
      {{- include "access.role" (merge (dict "name" $grant.name "body" (dict "rules" $rules) "namespaces" $namespaces) $role) }}
    {{- end }}
    {{- if $clusterRules }}
      {{- include "access.role" (merge (dict "name" (print $grant.name "-cluster") "body" (dict "rules" $clusterRules)) $role) }}
    {{- end }}
  {{- end }}
{{- end }}
