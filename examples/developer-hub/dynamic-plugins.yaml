# Add these entries to Developer Hub's dynamic-plugins.yaml, with the address and the hash of each tarball.
plugins:
  - package: https://plugins.example.com/backstage-plugin-reconciliation-health-backend-0.1.0.tgz
    integrity: sha512-HASH
  - package: https://plugins.example.com/backstage-plugin-scaffolder-backend-module-reconciliation-health-0.1.0.tgz
    integrity: sha512-HASH
  - package: https://plugins.example.com/backstage-plugin-reconciliation-health-0.1.0.tgz
    integrity: sha512-HASH
    pluginConfig:
      dynamicPlugins:
        frontend:
          backstage-plugin-reconciliation-health:
            entityTabs:
              - path: /health
                title: Health
                mountPoint: entity.page.health
            mountPoints:
              - mountPoint: entity.page.health/cards
                importName: EntityReconciliationHealthContent
                config:
                  layout: { gridColumn: 1 / -1 }
                  if:
                    anyOf:
                      - isKind: component
                      - isReconciliationHealthAvailable
              - mountPoint: entity.page.overview/cards
                importName: EntityReconciliationHealthCard
                config:
                  layout: { gridColumn: 1 / -1 }
                  if:
                    anyOf:
                      - isKind: component
                      - isReconciliationHealthAvailable
              - mountPoint: entity.page.overview/cards
                importName: EntityReconciliationHealthRollUpCard
                config:
                  layout: { gridColumn: 1 / -1 }
                  if:
                    anyOf:
                      - isKind: [group, system]
            dynamicRoutes:
              - path: /reconciliation-health
                importName: ReconciliationHealthPage
                menuItem: { text: Reconciliation, icon: dashboard }
              - path: /retained-data
                importName: RetainedDataPage
            scaffolderFieldExtensions:
              - importName: DecommissionPlanFieldExtension
