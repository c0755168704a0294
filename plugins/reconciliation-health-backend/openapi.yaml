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
  /entities/{kind}/{namespace}/{name}/history:
    get:
      operationId: getFindingHistory
      description: Each time that a finding was open for an entity, newest first.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/position'
      responses:
        '200':
          description: A page of the history.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/FindingHistory' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/silences:
    put:
      operationId: silenceFinding
      description: Holds back a finding's notifications for this entity. Replaces an earlier silence.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SilenceRequest' }
      responses:
        '200':
          description: The silence.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Silence' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
    delete:
      operationId: endSilence
      description: Ends a silence.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - name: cluster
          in: query
          required: true
          allowReserved: true
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: findingId
          in: query
          required: true
          allowReserved: true
          schema: { $ref: '#/components/schemas/FindingId' }
      responses:
        '204':
          description: The finding is not silenced any more.
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /overview:
    get:
      operationId: getOverview
      description: The annotated entities that the caller may read, with their health.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/health'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/cause'
        - $ref: '#/components/parameters/deletion'
        - $ref: '#/components/parameters/text'
        - $ref: '#/components/parameters/sort'
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/position'
      responses:
        '200':
          description: A page of entities, and the totals of all that match.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Overview' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /overview/facets:
    get:
      operationId: getOverviewFacets
      description: The values that a filter can take, among the entities that the caller may read.
      security:
        - {}
        - JWT: []
      responses:
        '200':
          description: The values, sorted.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OverviewFacets' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /overview/trend:
    get:
      operationId: getOverviewTrend
      description: How many of the matching entities had a finding open, over time.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/health'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/cause'
        - $ref: '#/components/parameters/deletion'
        - $ref: '#/components/parameters/text'
        - name: days
          in: query
          schema: { type: integer, minimum: 1, maximum: 366, default: 7 }
      responses:
        '200':
          description: The points, oldest first.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/OverviewTrend' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /overview/export:
    get:
      operationId: exportOverview
      description: Every matching entity, as CSV.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/health'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/cause'
        - $ref: '#/components/parameters/deletion'
        - $ref: '#/components/parameters/text'
        - $ref: '#/components/parameters/sort'
        - $ref: '#/components/parameters/order'
      responses:
        '200':
          description: UTF-8 with a byte order mark.
          content:
            text/csv:
              schema: { type: string }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /overview/operations:
    get:
      operationId: listRunningOperations
      description: The running operations that the caller may read, newest first.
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
  /causes:
    get:
      operationId: listCauses
      description: Each open finding once, with the entities that suffer from it.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/health'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/cause'
        - $ref: '#/components/parameters/deletion'
        - $ref: '#/components/parameters/text'
        - name: severity
          in: query
          schema:
            {
              type: array,
              maxItems: 3,
              items: { $ref: '#/components/schemas/Severity' },
            }
        - name: scope
          in: query
          schema:
            { type: string, enum: [entities, no-entity], default: entities }
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/position'
      responses:
        '200':
          description: A page of causes.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/CauseList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /clusters:
    get:
      operationId: listClusters
      description: Each cluster's scan status.
      security:
        - {}
        - JWT: []
      responses:
        '200':
          description: The clusters, by name.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ClusterScanList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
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
    position:
      name: cursor
      in: query
      description: The nextCursor of the page before.
      allowReserved: true
      schema: { type: string, maxLength: 4000, pattern: '^[!-~]+$' }
    owner:
      name: owner
      in: query
      description: Entity refs. A name alone means a group in the default namespace.
      allowReserved: true
      schema:
        {
          type: array,
          maxItems: 50,
          items: { $ref: '#/components/schemas/FilterValue' },
        }
    mine:
      name: mine
      in: query
      description: Owned by the caller or one of their groups.
      schema: { type: boolean }
    system:
      name: system
      in: query
      description: Entity refs. A name alone means a system in the default namespace.
      allowReserved: true
      schema:
        {
          type: array,
          maxItems: 50,
          items: { $ref: '#/components/schemas/FilterValue' },
        }
    cluster:
      name: cluster
      in: query
      description: Names of clusters.
      allowReserved: true
      schema:
        {
          type: array,
          maxItems: 50,
          items: { $ref: '#/components/schemas/ClusterName' },
        }
    health:
      name: health
      in: query
      description: Has one of these states.
      schema:
        {
          type: array,
          maxItems: 6,
          items: { $ref: '#/components/schemas/Health' },
        }
    code:
      name: code
      in: query
      description: Has an open finding with one of these codes.
      allowReserved: true
      schema:
        {
          type: array,
          maxItems: 50,
          items: { $ref: '#/components/schemas/FilterValue' },
        }
    cause:
      name: cause
      in: query
      description: The key of a cause.
      schema: { type: string, pattern: '^[0-9a-f]{1,64}$' }
    deletion:
      name: deletion
      in: query
      description: Is in one of these phases of a deletion.
      schema:
        {
          type: array,
          maxItems: 4,
          items: { $ref: '#/components/schemas/DeletionPhase' },
        }
    text:
      name: text
      in: query
      description: Part of the name or title, in any letter case.
      allowReserved: true
      schema: { type: string, maxLength: 200 }
    sort:
      name: sort
      in: query
      description: Ties go by entity ref.
      schema:
        {
          type: string,
          enum: [health, name, owner, system, since],
          default: health,
        }
    order:
      name: order
      in: query
      description: Ascending is worst first for health, and oldest first for since.
      schema: { type: string, enum: [asc, desc], default: asc }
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
        severity: { $ref: '#/components/schemas/Severity' }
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
            silence: { $ref: '#/components/schemas/Silence' }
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
        phase: { $ref: '#/components/schemas/DeletionPhase' }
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
    Severity:
      type: string
      enum: [critical, warning, info]
    DeletionPhase:
      type: string
      enum: [active, deleting, blocked, deleted]
    ClusterName:
      type: string
      maxLength: 253
      pattern: '^[^\x00]+$'
    FindingId:
      type: string
      minLength: 1
      maxLength: 4000
    FilterValue:
      type: string
      minLength: 1
      maxLength: 800
    Silence:
      type: object
      required: [reason, until, createdBy, createdAt]
      properties:
        reason: { type: string }
        until: { type: string, format: date-time }
        createdBy: { type: string }
        createdAt: { type: string, format: date-time }
    SilenceRequest:
      type: object
      additionalProperties: false
      required: [cluster, findingId, reason, until]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        findingId: { $ref: '#/components/schemas/FindingId' }
        reason: { type: string, minLength: 1, maxLength: 1000 }
        until: { type: string, format: date-time, maxLength: 40 }
    FindingHistory:
      type: object
      required: [items, maySilence]
      properties:
        items:
          type: array
          items:
            type: object
            required:
              [
                id,
                code,
                severity,
                summary,
                cluster,
                firstSeenAt,
                lastSeenAt,
                recurrences,
              ]
            properties:
              id: { type: string }
              code: { type: string }
              severity: { $ref: '#/components/schemas/Severity' }
              summary: { type: string }
              cluster: { type: string }
              firstSeenAt: { type: string, format: date-time }
              lastSeenAt: { type: string, format: date-time }
              resolvedAt: { type: string, format: date-time }
              recurrences: { type: integer }
        nextCursor: { type: string }
        maySilence: { type: boolean }
    FindingHeadline:
      type: object
      required: [id, code, severity, summary, cluster, since, silenced]
      properties:
        id: { type: string }
        code: { type: string }
        severity: { $ref: '#/components/schemas/Severity' }
        summary: { type: string }
        cluster: { type: string }
        since: { type: string }
        silenced: { type: boolean }
    Overview:
      type: object
      required: [items, totals]
      properties:
        items:
          type: array
          items: { $ref: '#/components/schemas/OverviewItem' }
        totals:
          type: object
          required: [entities, byHealth]
          properties:
            entities: { type: integer }
            byHealth:
              type: object
              required:
                [healthy, progressing, degraded, suspended, deleting, unknown]
              additionalProperties: { type: integer }
        nextCursor: { type: string }
    OverviewItem:
      type: object
      additionalProperties: false
      required: [entityRef, health, clusters, findingCount]
      properties:
        entityRef: { type: string }
        title: { type: string }
        owner: { type: string }
        system: { type: string }
        health: { $ref: '#/components/schemas/Health' }
        clusters:
          type: array
          items:
            type: object
            required: [name, stale]
            properties:
              name: { type: string }
              stale: { type: boolean }
        findingCount: { type: integer }
        worstFinding: { $ref: '#/components/schemas/FindingHeadline' }
        unknownReason: { type: string }
        deletion:
          type: object
          required: [phase]
          properties:
            phase: { $ref: '#/components/schemas/DeletionPhase' }
            since: { type: string }
    OverviewFacets:
      type: object
      required: [owner, system, cluster, code]
      additionalProperties: { type: array, items: { type: string } }
    OverviewTrend:
      type: object
      required: [points]
      properties:
        points:
          type: array
          items:
            type: object
            required: [at, critical, warning]
            properties:
              at: { type: string, format: date-time }
              critical: { type: integer }
              warning: { type: integer }
    CauseList:
      type: object
      required: [items, total]
      properties:
        items:
          type: array
          items:
            allOf:
              - $ref: '#/components/schemas/FindingHeadline'
              - type: object
                required: [key, advice, entities, entityCount, stale]
                properties:
                  key: { type: string }
                  advice: { type: string }
                  ref: { $ref: '#/components/schemas/Ref' }
                  entities:
                    description: The first five.
                    type: array
                    items:
                      type: object
                      required: [entityRef]
                      properties:
                        entityRef: { type: string }
                        owner: { type: string }
                  entityCount: { type: integer }
                  stale: { type: boolean }
        total: { type: integer }
        nextCursor: { type: string }
    ClusterScanList:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: object
            required: [name, observedAt, stale, scannable]
            properties:
              name: { type: string }
              observedAt: { type: [string, 'null'], format: date-time }
              stale: { type: boolean }
              scannable: { type: boolean }
              error:
                { type: string, description: Needs the platform permission. }
              blindSpots:
                description: Needs the platform permission.
                type: array
                items:
                  type: object
                  required: [kind, reason]
                  properties:
                    kind: { type: string }
                    reason: { type: string }
