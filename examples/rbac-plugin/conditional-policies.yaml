# Each document grants one permission to a role of policy.csv, on the entities that the user owns.
# Delete a document to take that permission away. $ownerRefs stands for the user and their groups.
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.logs.read
permissionMapping: [read]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.logs.read
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.finding.silence
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.finding.silence
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.restart
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.restart
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.rollback
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.rollback
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.reconcile
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.reconcile
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.resume
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.resume
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.rerun-job
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.rerun-job
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.retry-release
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.retry-release
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.unlock-release
permissionMapping: [update]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.unlock-release
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.delete-pod
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.delete-pod
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-developer
pluginId: reconciliation-health
resourceType: reconciliation-health.action.purge-job
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.purge-job
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-remover
pluginId: reconciliation-health
resourceType: reconciliation-health.action.release-claim
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.release-claim
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-remover
pluginId: reconciliation-health
resourceType: reconciliation-health.action.uninstall-release
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.uninstall-release
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-remover
pluginId: reconciliation-health
resourceType: reconciliation-health.action.decommission
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.decommission
  params: { claims: [$ownerRefs] }
---
result: CONDITIONAL
roleEntityRef: role:default/health-remover
pluginId: reconciliation-health
resourceType: reconciliation-health.action.finalize
permissionMapping: [delete]
conditions:
  rule: IS_ENTITY_OWNER
  resourceType: reconciliation-health.action.finalize
  params: { claims: [$ownerRefs] }
