apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: decommission
  title: Decommission a component
  description: Deletes a component from its clusters in order, keeps its data, and verifies that it has gone.
spec:
  type: operation
  owner: team-a
  presentation:
    buttonLabels:
      createButtonText: Decommission
  EXPERIMENTAL_recovery:
    EXPERIMENTAL_strategy: startOver

  parameters:
    - title: Component
      required: [entity, confirmation]
      properties:
        entity:
          title: Component
          type: string
          description: Its objects are deleted in every cluster. Its data is retained.
          ui:field: EntityPicker
          ui:options:
            allowArbitraryValues: false
            catalogFilter:
              kind: Component
        confirmation:
          title: Type its name to confirm
          type: string
        acknowledged:
          title: Unknown effects that you accept
          description: Teardown Jobs, hooks and custom resources, each by name. A run that lacks one changes nothing, and its log gives the names.
          type: array
          default: []
          items:
            title: Name
            type: string
          ui:options:
            orderable: false
        finalize:
          title: Also remove its Argo CD Application, project and namespace
          type: boolean
          default: false
      dependencies:
        finalize:
          oneOf:
            - properties:
                finalize: { const: false }
            - properties:
                finalize: { const: true }
                unregister:
                  title: Then remove it from the catalog
                  type: boolean
                  default: false

  steps:
    - id: decommission
      name: Decommission
      action: reconciliation-health:decommission
      input:
        entityRef: ${{ parameters.entity }}
        confirmation: ${{ parameters.confirmation }}
        acknowledged: ${{ parameters.acknowledged }}

    - id: finalize
      name: Finalize
      if: ${{ parameters.finalize }}
      action: reconciliation-health:finalize
      input:
        entityRef: ${{ parameters.entity }}
        confirmation: ${{ parameters.confirmation }}
        acknowledged: ${{ parameters.acknowledged }}
        unregister: ${{ parameters.unregister }}

  output:
    text:
      - title: Deleted
        content: The component has gone from its clusters, and its data is retained.
