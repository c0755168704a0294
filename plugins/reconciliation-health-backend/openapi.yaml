openapi: 3.1.0
info:
  title: reconciliation-health
  version: '1'
  description: Why something in a cluster is stuck, by catalog entity.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers:
  - url: /
paths:
  /entities/{kind}/{namespace}/{name}/health:
    get:
      operationId: getEntityHealth
      description: An entity's health, from the last stored scan of each cluster.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: The entity's health.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/EntityHealth' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/autoscalers:
    get:
      operationId: getEntityAutoscalers
      description: An entity's autoscalers, with their stored replica changes.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: The entity's autoscalers.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/EntityAutoscalers' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
components:
  parameters:
    kind:
      name: kind
      in: path
      required: true
      schema: { $ref: '#/components/schemas/EntityRefPart' }
    namespace:
      name: namespace
      in: path
      required: true
      schema: { $ref: '#/components/schemas/EntityRefPart' }
    name:
      name: name
      in: path
      required: true
      schema: { $ref: '#/components/schemas/EntityRefPart' }
  securitySchemes:
    JWT: { type: http, scheme: bearer, bearerFormat: JWT }
  responses:
    Error:
      description: Backstage's error body.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [name, message]
                properties:
                  name: { type: string }
                  message: { type: string }
  schemas:
    EntityRefPart:
      type: string
      maxLength: 253
      pattern: '^[^./:\x00-\x20][^/:\x00-\x20]*$'
    Health:
      type: string
      enum: [healthy, progressing, degraded, suspended, deleting, unknown]
    Ref:
      type: object
      required: [group, kind, name]
      properties:
        group: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
        uid: { type: string }
    EntityHealth:
      type: object
      required: [health, findings, clusters, selection]
      properties:
        health: { $ref: '#/components/schemas/Health' }
        findings:
          description: Worst first.
          type: array
          items: { $ref: '#/components/schemas/Finding' }
        clusters:
          type: array
          items: { $ref: '#/components/schemas/ClusterHealth' }
        selection: { $ref: '#/components/schemas/Selection' }
    Selection:
      description: How the entity's annotations were understood.
      type: object
      required: [state]
      properties:
        state:
          { type: string, enum: [no-annotation, invalid, pending, selected] }
        message: { type: string, description: What is invalid. }
        labelSelector: { type: string }
        namespaces: { type: array, items: { type: string } }
        argoApplication: { type: string }
        consentRequired: { type: boolean }
    Finding:
      type: object
      required:
        [
          id,
          code,
          severity,
          chain,
          summary,
          evidence,
          advice,
          actions,
          affects,
          affectedCount,
          cluster,
          firstSeenAt,
        ]
      properties:
        id:
          {
            type: string,
            description: Stable between scans and unique within a cluster.,
          }
        code: { type: string }
        severity: { type: string, enum: [critical, warning, info] }
        chain:
          description: From the symptom down to the cause.
          type: array
          items: { $ref: '#/components/schemas/Ref' }
        summary: { type: string }
        evidence:
          type: array
          items:
            type: object
            required: [label, text]
            properties:
              label: { type: string }
              text: { type: string }
              preformatted: { type: boolean }
              restrictedTo: { $ref: '#/components/schemas/Ref' }
        advice: { type: string }
        actions:
          type: array
          items:
            type: object
            required: [action, target]
            properties:
              action: { type: string }
              target: { $ref: '#/components/schemas/Ref' }
        affects: { type: array, items: { $ref: '#/components/schemas/Ref' } }
        affectedCount: { type: integer }
        since: { type: string }
        cluster: { type: string }
        firstSeenAt: { type: string, format: date-time }
    ClusterHealth:
      type: object
      required:
        [
          name,
          observedAt,
          stale,
          scannable,
          health,
          objectCount,
          notChecked,
          jobs,
          releases,
          autoscalers,
          deletion,
        ]
      properties:
        name: { type: string }
        observedAt: { type: [string, 'null'], format: date-time }
        stale: { type: boolean }
        scannable: { type: boolean }
        error: { type: string, description: Why the cluster cannot be read. }
        health: { $ref: '#/components/schemas/Health' }
        objectCount: { type: integer }
        notChecked:
          type: array
          items:
            type: object
            required: [kind, reason, needed]
            properties:
              kind: { type: string }
              reason: { type: string }
              needed: { type: boolean }
        jobs: { type: array, items: { $ref: '#/components/schemas/Job' } }
        releases:
          { type: array, items: { $ref: '#/components/schemas/Release' } }
        autoscalers:
          { type: array, items: { $ref: '#/components/schemas/Autoscaler' } }
        deletion: { $ref: '#/components/schemas/Deletion' }
    Job:
      type: object
      required: [ref, phase, detail, succeeded, failed]
      properties:
        ref: { $ref: '#/components/schemas/Ref' }
        phase: { type: string }
        detail: { type: string }
        cronJob: { type: string }
        startedAt: { type: string }
        finishedAt: { type: string }
        succeeded: { type: integer }
        failed: { type: integer }
    Release:
      type: object
      required: [ref, state, detail, history]
      properties:
        ref: { $ref: '#/components/schemas/Ref' }
        state: { type: string }
        detail: { type: string }
        chart: { type: string }
        history:
          type: array
          items:
            type: object
            properties:
              revision: { type: integer }
              status: { type: string }
              chartVersion: { type: string }
              deployedAt: { type: string }
    Deletion:
      type: object
      required: [phase, whole, counts, remaining]
      properties:
        phase: { type: string, enum: [active, deleting, blocked, deleted] }
        whole: { type: boolean }
        since: { type: string }
        counts:
          type: object
          required: [total, gone, blocked, terminating, waiting]
          additionalProperties: { type: integer }
        remaining:
          type: array
          items:
            type: object
            required: [ref, state, waitsFor]
            properties:
              ref: { $ref: '#/components/schemas/Ref' }
              state: { type: string, enum: [blocked, terminating, waiting] }
              waitsFor: { type: string }
    EntityAutoscalers:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            allOf:
              - $ref: '#/components/schemas/Autoscaler'
              - type: object
                required: [cluster, history]
                properties:
                  cluster: { type: string }
                  history:
                    description: Oldest first.
                    type: array
                    items: { $ref: '#/components/schemas/ReplicaChange' }
    Autoscaler:
      type: object
      required: [ref, verdict, detail, state]
      properties:
        ref: { $ref: '#/components/schemas/Ref' }
        target: { $ref: '#/components/schemas/Ref' }
        verdict: { type: string }
        detail: { type: string }
        state: { $ref: '#/components/schemas/AutoscalerState' }
    ReplicaChange:
      type: object
      required: [at, to, by, state]
      properties:
        at: { type: string, format: date-time }
        from: { type: integer, description: Absent on the first observation. }
        to: { type: integer }
        by: { type: string, enum: [autoscaler, other, unknown] }
        state: { $ref: '#/components/schemas/AutoscalerState' }
    AutoscalerState:
      type: object
      required: [replicas, minReplicas, metrics, conditions]
      properties:
        replicas: { type: integer }
        desiredReplicas: { type: integer }
        minReplicas: { type: integer }
        maxReplicas: { type: integer }
        metrics:
          type: array
          items:
            type: object
            required: [name]
            properties:
              name: { type: string }
              current: { type: string }
              target: { type: string }
              ratio: { type: number, description: Current over target. }
        conditions:
          type: array
          items:
            type: object
            required: [type, status]
            properties:
              type: { type: string }
              status: { type: string }
              reason: { type: string }
              message: { type: string }
