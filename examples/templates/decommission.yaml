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
      required: [entity]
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
        environment:
          title: Only this environment
          description: Leave it empty for all of the component.
          type: string
        trialDays:
          title: Days of trial
          description: It is only switched off for this long, and can be restored. With 0 it is removed now.
          type: number
          minimum: 0
          maximum: 90
          default: 0
        finalize:
          title: Also remove its Argo CD Application, project and namespace
          description: After a trial, do that on the component's page.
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
                  title: Then unregister it from the catalog
                  type: boolean
                  default: false

    - title: Plan
      required: [confirmation]
      properties:
        acknowledged:
          title: What will happen
          type: array
          default: []
          items:
            type: string
          ui:field: DecommissionPlan
          ui:backstage:
            review:
              name: Acknowledged
        reason:
          title: Reason
          description: An environment can require one. It goes into the history and the audit.
          type: string
          maxLength: 1000
        confirmation:
          title: Type its name to confirm
          type: string

  steps:
    - id: decommission
      name: Decommission
      action: reconciliation-health:decommission
      input:
        entityRef: ${{ parameters.entity }}
        environment: ${{ parameters.environment }}
        trialSeconds: ${{ (parameters.trialDays or 0) * 86400 }}
        confirmation: ${{ parameters.confirmation }}
        acknowledged: ${{ parameters.acknowledged }}
        reason: ${{ parameters.reason }}
        ifApprovalNeeded: end

    - id: finalize
      name: Finalize
      if: ${{ parameters.finalize and steps.decommission.output.deleted }}
      action: reconciliation-health:finalize
      input:
        entityRef: ${{ parameters.entity }}
        environment: ${{ parameters.environment }}
        confirmation: ${{ parameters.confirmation }}
        acknowledged: ${{ parameters.acknowledged }}
        reason: ${{ parameters.reason }}
        ifApprovalNeeded: end
        unregister: ${{ parameters.unregister }}

  output:
    links:
      - title: The decommission
        url: ${{ steps.decommission.output.operationUrl }}
      - title: Retained data
        url: ${{ steps.decommission.output.retainedDataUrl }}
    text:
      - title: Result
        content: |
          ${{ steps.decommission.output.result }}

          ${{ steps.finalize.output.result if parameters.finalize and steps.decommission.output.deleted else 'Its Application, project and namespace stay until you finalize it on its page.' }}
