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
  /entities/{kind}/{namespace}/{name}/actions:
    get:
      operationId: getActionAvailability
      description: Which actions the config and the permission policy allow the caller.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: Each action in each cluster.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ActionAvailability' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/operations:
    get:
      operationId: listOperations
      description: Those of an entity's operations that the caller may read, newest first.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of operations.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OperationList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /plans:
    post:
      operationId: createPlan
      description: Works out from fresh reads what an action would do. Writes nothing to the cluster.
      security:
        - {}
        - JWT: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/CreatePlanRequest' }
      responses:
        '201':
          description: The plan, which may have blockers.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OpenPlan' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /retained-data:
    get:
      operationId: listRetainedData
      description: The retained data that names the caller as an owner, from the last stored scan of each cluster.
      security:
        - {}
        - JWT: []
      parameters:
        - name: entityRef
          in: query
          description: Only the data that was retained from this entity.
          allowReserved: true
          schema: { $ref: '#/components/schemas/EntityRef' }
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of retained data.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/RetainedDataList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /operations:
    get:
      operationId: listOwnOperations
      description: The operations that the caller started and may read, newest first, whether or not their entity still exists.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/cursor'
      responses:
        '200':
          description: A page of operations.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OperationList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
    post:
      operationId: startOperation
      description: Confirms a plan.
      security:
        - {}
        - JWT: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/StartOperationRequest' }
      responses:
        '200':
          description: The operation that this plan has already started.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Operation' }
        '201':
          description: The new operation.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Operation' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '409':
          description: The plan is blocked or has changed, or another operation has its objects.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Conflict' }
        '410': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /operations/{id}:
    get:
      operationId: getOperation
      description: An operation, with its steps and saved logs.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200':
          description: The operation.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Operation' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /operations/{id}/cancel:
    post:
      operationId: cancelOperation
      description: Asks an operation to stop before its next step.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200':
          description: The operation, which may still be running.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Operation' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '409': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
components:
  parameters:
    id:
      name: id
      in: path
      required: true
      schema: { $ref: '#/components/schemas/Id' }
    limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }
    cursor:
      name: cursor
      in: query
      schema: { $ref: '#/components/schemas/Id' }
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
          items: { $ref: '#/components/schemas/EntityFinding' }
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
    EntityFinding:
      allOf:
        - $ref: '#/components/schemas/Finding'
        - type: object
          required: [cluster, firstSeenAt]
          properties:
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
    Id:
      type: string
      pattern: '^[0-9A-Za-z-]{1,64}$'
    Name:
      type: string
      maxLength: 253
      pattern: '^[^./%\x00-\x20][^/%\x00-\x20]*$'
    Action:
      type: string
      enum:
        [
          purge-job,
          rerun-job,
          release-claim,
          retry-release,
          uninstall-release,
          decommission,
          finalize,
          reattach-data,
          purge-data,
        ]
    EntityRef:
      type: string
      maxLength: 800
      pattern: '^[^./:\x00-\x20][^/:\x00-\x20]*:([^./:\x00-\x20][^/:\x00-\x20]*/)?[^./:\x00-\x20][^/:\x00-\x20]*$'
    Obstacle:
      type: object
      required: [reason, remedy]
      properties:
        reason: { type: string }
        remedy: { type: string }
    PlanOptions:
      type: object
      additionalProperties: false
      properties:
        skipTeardown:
          {
            type: boolean,
            description: For decommission. Do not run the teardown Job.,
          }
        unregister:
          {
            type: boolean,
            description: For finalize. Remove the entity from the catalog at the end.,
          }
        namespace:
          description: For reattach-data. Defaults to the namespace that the data came from.
          type: string
          pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$'
        name:
          description: For reattach-data. Defaults to the name of the claim or holder that the data came from.
          type: string
          maxLength: 253
          pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
    Holder:
      type: object
      required: [namespace, name]
      properties:
        namespace: { type: string }
        name: { type: string }
    RetainedDataList:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [ref, origin, owners, cluster, stale]
            properties:
              ref: { $ref: '#/components/schemas/Ref' }
              origin: { $ref: '#/components/schemas/Holder' }
              entityRef: { type: string }
              owners: { type: array, items: { type: string } }
              retainedAt: { type: string }
              size: { type: string }
              reservedFor: { $ref: '#/components/schemas/Holder' }
              cluster: { type: string }
              stale: { type: boolean }
              unavailable:
                type: object
                properties:
                  reattach-data: { $ref: '#/components/schemas/Obstacle' }
                  purge-data: { $ref: '#/components/schemas/Obstacle' }
        nextCursor: { type: string }
    ComponentRecord:
      type: object
      required: [roots, spares, namespaces, projects]
      properties:
        roots: { type: array, items: { $ref: '#/components/schemas/Ref' } }
        spares:
          description: What stays on purpose.
          type: array
          items:
            type: object
            required: [ref, why]
            properties:
              ref: { $ref: '#/components/schemas/Ref' }
              why: { type: string }
        namespaces: { type: array, items: { type: string } }
        projects: { type: array, items: { $ref: '#/components/schemas/Ref' } }
    TeardownAttempt:
      type: object
      required: [number, state, detail, at]
      properties:
        number: { type: integer }
        state:
          type: string
          enum:
            [
              running,
              failed,
              succeeded,
              template-missing,
              image-missing,
              not-starting,
            ]
        detail: { type: string }
        at: { type: string, format: date-time }
        retryAt: { type: string, format: date-time }
    OperationMember:
      type: object
      required: [ref, state]
      properties:
        ref: { $ref: '#/components/schemas/Ref' }
        state:
          {
            type: string,
            enum: [gone, terminating, waiting, blocked, came-back],
          }
        waitsFor: { type: string }
    ActionAvailability:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [cluster, action]
            properties:
              cluster: { type: string }
              action: { $ref: '#/components/schemas/Action' }
              unavailable: { $ref: '#/components/schemas/Obstacle' }
    CreatePlanRequest:
      description: Every action but reattach-data and purge-data needs an entityRef.
      type: object
      additionalProperties: false
      required: [cluster, action]
      properties:
        entityRef: { $ref: '#/components/schemas/EntityRef' }
        cluster: { type: string, minLength: 1, maxLength: 253 }
        action: { $ref: '#/components/schemas/Action' }
        options: { $ref: '#/components/schemas/PlanOptions' }
        target:
          description: Without it, purge-job takes all of the entity's finished Jobs. Decommission and finalize take none.
          type: object
          additionalProperties: false
          required: [kind, name]
          properties:
            group: { type: string, maxLength: 253 }
            kind: { $ref: '#/components/schemas/Name' }
            namespace: { $ref: '#/components/schemas/Name' }
            name: { $ref: '#/components/schemas/Name' }
            uid: { $ref: '#/components/schemas/Id' }
    PlanNote:
      type: object
      required: [code, message]
      properties:
        code: { type: string }
        message: { type: string }
        ref: { $ref: '#/components/schemas/Ref' }
    Step:
      type: object
      required: [verb, ref, why]
      properties:
        verb: { type: string, enum: [patch, create, delete, wait] }
        ref: { $ref: '#/components/schemas/Ref' }
        why: { type: string }
        phase:
          { type: string, enum: [pause, retain, teardown, git, remove, verify] }
    Consequences:
      type: object
      required: [warnings, removes, volumes]
      properties:
        component: { $ref: '#/components/schemas/ComponentRecord' }
        warnings:
          { type: array, items: { $ref: '#/components/schemas/PlanNote' } }
        removes: { type: array, items: { $ref: '#/components/schemas/Ref' } }
        volumes:
          type: array
          items:
            type: object
            required: [fate, note]
            properties:
              claim: { $ref: '#/components/schemas/Ref' }
              volume: { $ref: '#/components/schemas/Ref' }
              holder: { $ref: '#/components/schemas/Ref' }
              fate: { type: string, enum: [kept, destroyed, unknown] }
              size: { type: string }
              note: { type: string }
              mustRetain: { type: boolean }
    OpenPlan:
      allOf:
        - $ref: '#/components/schemas/Consequences'
        - type: object
          required:
            [
              id,
              cluster,
              action,
              expiresAt,
              confirmation,
              blockers,
              steps,
              unknownEffects,
            ]
          properties:
            id: { $ref: '#/components/schemas/Id' }
            entityRef: { type: string }
            cluster: { type: string }
            action: { $ref: '#/components/schemas/Action' }
            target: { $ref: '#/components/schemas/Ref' }
            options: { $ref: '#/components/schemas/PlanOptions' }
            expiresAt: { type: string, format: date-time }
            confirmation: { type: string, description: The text to type. }
            blockers:
              { type: array, items: { $ref: '#/components/schemas/PlanNote' } }
            steps: { type: array, items: { $ref: '#/components/schemas/Step' } }
            unknownEffects:
              type: array
              items:
                type: object
                required: [name, message]
                properties:
                  name: { type: string }
                  message: { type: string }
    StartOperationRequest:
      type: object
      additionalProperties: false
      required: [planId, confirmation]
      properties:
        planId: { $ref: '#/components/schemas/Id' }
        confirmation: { type: string, maxLength: 1000 }
        acknowledged:
          description: The name of each of the plan's unknown effects.
          type: array
          maxItems: 1000
          items: { type: string, maxLength: 1000 }
    Conflict:
      type: object
      required: [error]
      properties:
        error: { type: object, required: [name, message] }
        plan: { $ref: '#/components/schemas/OpenPlan' }
        operationId: { $ref: '#/components/schemas/Id' }
    OperationSummary:
      type: object
      required: [id, action, cluster, state, startedBy, startedAt]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        action: { $ref: '#/components/schemas/Action' }
        entityRef: { type: string }
        cluster: { type: string }
        target: { $ref: '#/components/schemas/Ref' }
        state: { type: string, enum: [running, succeeded, failed, cancelled] }
        startedBy: { type: string }
        startedAt: { type: string, format: date-time }
        endedAt: { type: string, format: date-time }
        cancelledBy: { type: string }
        outcome: { type: string }
    OperationList:
      type: object
      required: [items]
      properties:
        items:
          {
            type: array,
            items: { $ref: '#/components/schemas/OperationSummary' },
          }
        nextCursor: { type: string }
    Operation:
      allOf:
        - $ref: '#/components/schemas/OperationSummary'
        - $ref: '#/components/schemas/Consequences'
        - type: object
          required: [steps, acknowledged, saved, findings]
          properties:
            steps:
              type: array
              items:
                allOf:
                  - $ref: '#/components/schemas/Step'
                  - type: object
                    required: [state]
                    properties:
                      state:
                        {
                          type: string,
                          enum: [pending, running, done, failed, skipped],
                        }
                      detail: { type: string }
                      startedAt: { type: string, format: date-time }
                      endedAt: { type: string, format: date-time }
                      attempts:
                        {
                          type: array,
                          items:
                            { $ref: '#/components/schemas/TeardownAttempt' },
                        }
            members:
              {
                type: array,
                items: { $ref: '#/components/schemas/OperationMember' },
              }
            acknowledged: { type: array, items: { type: string } }
            saved:
              {
                type: array,
                items: { $ref: '#/components/schemas/SavedOutcome' },
              }
            findings:
              { type: array, items: { $ref: '#/components/schemas/Finding' } }
            notCancellable:
              { type: string, description: Why cancelling would do harm now. }
    SavedOutcome:
      type: object
      required: [ref, summary, logs]
      properties:
        ref: { $ref: '#/components/schemas/Ref' }
        summary: { type: string }
        logs:
          type: array
          items:
            type: object
            required: [pod, container]
            properties:
              pod: { type: string }
              container: { type: string }
              tail: { type: string }
              error: { type: string }
