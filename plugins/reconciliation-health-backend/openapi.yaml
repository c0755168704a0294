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
        - name: environment
          in: query
          description: Only this configured environment.
          allowReserved: true
          schema: { $ref: '#/components/schemas/FilterValue' }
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
  /entities/{kind}/{namespace}/{name}/objects:
    get:
      operationId: getEntityObjects
      description: An entity's objects in each cluster, as a tree.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
      responses:
        '200':
          description: The entity's objects.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/EntityObjects' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/changes:
    get:
      operationId: listChanges
      description: An entity's rollouts, Helm revisions and syncs, newest first.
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
          description: A page of changes.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ChangeList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/logs:
    get:
      operationId: getPodLogs
      description: Reads the log tails of one of the entity's pods from its cluster.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - $ref: '#/components/parameters/objectCluster'
        - $ref: '#/components/parameters/uid'
      responses:
        '200':
          description: The tail of each run of each container.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PodLogs' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /entities/{kind}/{namespace}/{name}/events:
    get:
      operationId: getObjectEvents
      description: Reads the Events of one of the entity's objects from its cluster.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/namespace'
        - $ref: '#/components/parameters/name'
        - $ref: '#/components/parameters/objectCluster'
        - $ref: '#/components/parameters/uid'
      responses:
        '200':
          description: The newest Events.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ObjectEvents' }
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
          description: The new operation, which may await approval.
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
      description: Asks an operation to stop before its next step, or withdraws a request for approval.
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
  /operations/{id}/approve:
    post:
      operationId: approveOperation
      description: Approves a request. The last approval that it needs plans again, and starts it.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/DecisionRequest' }
      responses:
        '200':
          description: The operation, which may still await another approval or its requester.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Operation' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '409': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /operations/{id}/reject:
    post:
      operationId: rejectOperation
      description: Ends a request.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/DecisionRequest' }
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
        '409': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /operations/{id}/start:
    post:
      operationId: startApprovedOperation
      description: Starts a request that was approved after its requester's sign-in had expired. Only they may.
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
        '409': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /approvals:
    get:
      operationId: listApprovals
      description: The requests that wait for the caller's decision, newest first, each by its first operation.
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
  /audit:
    get:
      operationId: exportAudit
      description: Every operation and request that was open in a period, for auditors and admins.
      security:
        - {}
        - JWT: []
      parameters:
        - name: from
          in: query
          required: true
          description: A day in UTC, or a time with its zone.
          allowReserved: true
          schema: { type: string, maxLength: 40 }
        - name: until
          in: query
          required: true
          description: The first moment that is not in the period.
          allowReserved: true
          schema: { type: string, maxLength: 40 }
        - name: format
          in: query
          schema: { type: string, enum: [json, csv], default: json }
      responses:
        '200':
          description: The records, oldest first.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/AuditLog' }
            text/csv:
              schema: { type: string }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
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
  /incidents:
    get:
      operationId: listIncidents
      description: Incidents, as made of the entities that the caller may read.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/text'
        - name: state
          in: query
          schema: { type: string, enum: [open, ended], default: open }
        - name: age
          in: query
          schema: { $ref: '#/components/schemas/IncidentAge' }
        - name: days
          in: query
          schema: { type: integer, minimum: 1, maximum: 366, default: 7 }
        - name: sort
          in: query
          schema:
            {
              type: string,
              enum: [impact, newest, oldest, ended],
              default: impact,
            }
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/position'
      responses:
        '200':
          description: A page of incidents.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/IncidentList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /incidents/teams:
    get:
      operationId: listTeamIncidents
      description: For each team, the time to resolve and the causes that recur most.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/owner'
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
        - $ref: '#/components/parameters/code'
        - $ref: '#/components/parameters/text'
        - name: days
          in: query
          schema: { type: integer, minimum: 1, maximum: 366, default: 30 }
      responses:
        '200':
          description: The teams.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/TeamIncidentList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /incidents/{id}:
    get:
      operationId: getIncident
      description: One incident. It is not found for a caller who may read none of its entities.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '200':
          description: The incident.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Incident' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /incidents/{id}/acknowledgement:
    put:
      operationId: acknowledgeIncident
      description: Says that the caller is on it.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/AcknowledgementRequest' }
      responses:
        '200':
          description: The acknowledgement.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Acknowledgement' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '409': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
    delete:
      operationId: withdrawAcknowledgement
      description: For whoever acknowledged it, and for admins.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '204':
          description: Nobody is on it any more.
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /silences:
    get:
      operationId: listSilences
      description: The silences that the caller may see, in force or still to start.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/position'
      responses:
        '200':
          description: A page of silences.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SilenceList' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
    post:
      operationId: createMaintenanceWindow
      description: Silences a cluster or a namespace for a time.
      security:
        - {}
        - JWT: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MaintenanceRequest' }
      responses:
        '201':
          description: The silence.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ListedSilence' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /silences/{id}:
    delete:
      operationId: endListedSilence
      description: Ends a silence, whether or not its finding is still there.
      security:
        - {}
        - JWT: []
      parameters:
        - $ref: '#/components/parameters/id'
      responses:
        '204':
          description: It has ended.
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
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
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
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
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
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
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
        - $ref: '#/components/parameters/childGroups'
        - $ref: '#/components/parameters/mine'
        - $ref: '#/components/parameters/system'
        - $ref: '#/components/parameters/cluster'
        - $ref: '#/components/parameters/environment'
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
  /setup:
    get:
      operationId: getSetup
      description: Which clusters there are, and whether the entities find their objects. It needs the platform permission and, where the config has `admins`, to be one.
      security:
        - {}
        - JWT: []
      responses:
        '200':
          description: What the database says. No cluster is asked.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SetupOverview' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '503': { $ref: '#/components/responses/Error' }
  /setup/cluster:
    get:
      operationId: checkCluster
      description: Asks one cluster what its credentials may do, and gives the fix for each gap. It writes nothing, answers within about 20 seconds, and needs the same as `/setup`.
      security:
        - {}
        - JWT: []
      parameters:
        - name: name
          in: query
          required: true
          allowReserved: true
          schema: { type: string, minLength: 1, maxLength: 253 }
      responses:
        '200':
          description: The checks. A cluster that is not reached is one of their answers.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ClusterSetup' }
        '400': { $ref: '#/components/responses/Error' }
        '401': { $ref: '#/components/responses/Error' }
        '403': { $ref: '#/components/responses/Error' }
        '404': { $ref: '#/components/responses/Error' }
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
    objectCluster:
      name: cluster
      in: query
      required: true
      description: The cluster under which the entity's objects list it.
      allowReserved: true
      schema: { $ref: '#/components/schemas/ClusterName' }
    uid:
      name: uid
      in: query
      required: true
      schema: { $ref: '#/components/schemas/Id' }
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
    childGroups:
      name: childGroups
      in: query
      description: Each owner stands for the groups below it too.
      schema: { type: boolean }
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
    environment:
      name: environment
      in: query
      description: Names of configured environments. Health and findings are then those of these alone.
      allowReserved: true
      schema:
        {
          type: array,
          maxItems: 50,
          items: { $ref: '#/components/schemas/FilterValue' },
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
    EntityRef:
      type: string
      maxLength: 800
      pattern: '^[^./:\x00-\x20][^/:\x00-\x20]*:([^./:\x00-\x20][^/:\x00-\x20]*/)?[^./:\x00-\x20][^/:\x00-\x20]*$'
    Id:
      type: string
      pattern: '^[0-9A-Za-z-]{1,64}$'
    Name:
      type: string
      maxLength: 253
      pattern: '^[^./%\x00-\x20][^/%\x00-\x20]*$'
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
    Conflict:
      type: object
      required: [error]
      properties:
        error: { type: object, required: [name, message] }
        plan: { $ref: '#/components/schemas/OpenPlan' }
        operationId: { $ref: '#/components/schemas/Id' }
    # ./yarnw openapi writes the rest from the types of the common package.
    Acknowledgement:
      type: object
      properties:
        by:
          type: string
          description: A user's entity ref.
        at:
          type: string
          format: date-time
        note:
          type: string
          description: Left out for a reader who may see none of the components that its author saw.
      required:
        - by
        - at
      description: Says who is on an incident. It holds back no notification.
    AcknowledgementRequest:
      type: object
      properties:
        note:
          type: string
          minLength: 1
          maxLength: 1000
        takeOver:
          type: boolean
          description: Needed to replace someone else's.
      required:
        - note
      description: The body of `PUT /incidents/:id/acknowledgement`.
      additionalProperties: false
    Action:
      type: string
      enum:
        - purge-job
        - rerun-job
        - release-claim
        - retry-release
        - uninstall-release
        - unlock-release
        - decommission
        - finalize
        - reattach-data
        - purge-data
        - restart
        - rollback
        - reconcile
        - resume
        - delete-pod
    ActionAvailability:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              cluster:
                type: string
              action:
                $ref: '#/components/schemas/Action'
              unavailable:
                type: object
                properties:
                  reason:
                    type: string
                  remedy:
                    type: string
                required:
                  - reason
                  - remedy
                description: Left out where the action is available.
              unavailableIn:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    reason:
                      type: string
                    remedy:
                      type: string
                  required:
                    - reason
                    - remedy
                description: By namespace, where the change policy rules it out for only some of the entity's objects.
            required:
              - cluster
              - action
        refusals:
          type: array
          items:
            type: object
            properties:
              reason:
                type: string
              remedy:
                type: string
              cluster:
                type: string
                description: Set where it holds for one cluster only.
              ask:
                type: array
                items:
                  type: string
                description: The entity's owners, where they are the ones to ask.
            required:
              - reason
              - remedy
          description: Says once what `items` say for each action and cluster, where a whole cluster or every action is ruled out.
        environments:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              clusters:
                type: array
                items:
                  type: string
            required:
              - name
              - clusters
          description: What a decommission can be narrowed to.
      required:
        - items
      description: The answer of `GET /entities/:kind/:namespace/:name/actions`. It comes from the config, the last scan and the permission policy; the cluster's consent and the blockers are known only once a plan is asked for.
    ActionGrant:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        allowed:
          type: string
          enum:
            - everywhere
            - in-namespaces
            - nowhere
            - not-applicable
          description: '`not-applicable`: the cluster has no kind that it acts on.'
        namespaces:
          type: array
          items:
            type: string
          description: With `in-namespaces`.
      required:
        - action
        - allowed
    ActionsCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
        user:
          type: string
        grants:
          type: array
          items:
            $ref: '#/components/schemas/ActionGrant'
          description: One for each action. Left out where that was not checked.
      required:
        - gaps
        - status
        - summary
    Approval:
      type: object
      properties:
        stage:
          type: string
          enum:
            - asked
            - approved
            - started
          description: '`approved`: it has every approval, and starts when its requester, whose sign-in had expired, says so.'
        operationIds:
          type: array
          items:
            type: string
        requestedAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
        needs:
          type: array
          items:
            $ref: '#/components/schemas/ApprovalNeed'
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
      required:
        - stage
        - operationIds
        - requestedAt
        - expiresAt
        - needs
        - decisions
      description: A request for approval. The operations of one job share it, and start or end together.
    ApprovalNeed:
      type: object
      properties:
        environment:
          type: string
        approvers:
          type: array
          items:
            type: string
          description: Entity refs. Left out where any other user who could act may approve.
      required:
        - environment
      description: One environment's need for a second person.
    AuditLog:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AuditRecord'
        completeSince:
          type: string
          description: Of what ended before this time, only decommissions and finalizes are still stored.
      required:
        - items
        - completeSince
      description: The answer of `GET /audit`, oldest first.
    AuditRecord:
      type: object
      properties:
        id:
          type: string
        action:
          $ref: '#/components/schemas/Action'
        entityRef:
          type: string
        state:
          $ref: '#/components/schemas/OperationState'
        reason:
          type: string
        endedAt:
          type: string
          format: date-time
        cancelledBy:
          type: string
        outcome:
          type: string
          description: How it ended. Names stand between backticks.
        clusters:
          type: array
          items:
            type: string
        environments:
          type: array
          items:
            type: string
        target:
          type: string
        requestedBy:
          type: string
        requestedAt:
          type: string
          format: date-time
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
        startedAt:
          type: string
          description: Left out for a request that never started.
          format: date-time
        acknowledged:
          type: array
          items:
            type: string
        removed:
          type: array
          items:
            type: string
          description: What was seen to have gone.
        mayHaveGone:
          type: array
          items:
            type: string
          description: What it may have removed, without proof either way.
        dataKept:
          type: array
          items:
            type: string
          description: The data that outlived a removal.
        dataDestroyed:
          type: array
          items:
            type: string
        dataUnknown:
          type: array
          items:
            type: string
          description: The data of which neither is proven.
        spared:
          type: array
          items:
            type: string
          description: What stayed on purpose.
        alarms:
          type: array
          items:
            type: string
          description: Guards that tripped when it was too late to stop.
      required:
        - acknowledged
        - action
        - alarms
        - clusters
        - dataDestroyed
        - dataKept
        - dataUnknown
        - decisions
        - environments
        - id
        - mayHaveGone
        - removed
        - requestedAt
        - requestedBy
        - spared
        - state
      description: One operation, or one request that never started. An object is `cluster:Kind/namespace/name`.
    AutoscalerState:
      type: object
      properties:
        replicas:
          type: integer
          description: The count that its target is asked to run.
        desiredReplicas:
          type: integer
        minReplicas:
          type: integer
        maxReplicas:
          type: integer
        lastScaleTime:
          type: string
        metrics:
          type: array
          items:
            $ref: '#/components/schemas/MetricReading'
        conditions:
          type: array
          items:
            type: object
            properties:
              type:
                type: string
              status:
                type: string
              reason:
                type: string
              message:
                type: string
            required:
              - type
              - status
      required:
        - replicas
        - minReplicas
        - metrics
        - conditions
      description: An autoscaler as it was at one moment.
    AutoscalerSummary:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        target:
          $ref: '#/components/schemas/Ref'
        verdict:
          type: string
          enum:
            - stable
            - waiting
            - flapping
            - contested
            - no-metrics
            - saturated
            - cannot-scale
            - disabled
        detail:
          type: string
          description: A short sentence, with names between backticks.
        state:
          $ref: '#/components/schemas/AutoscalerState'
      required:
        - ref
        - verdict
        - detail
        - state
    CatalogCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
        annotated:
          type: integer
          description: How many entities have an annotation that selects objects.
        matched:
          type: integer
          description: How many of those have objects in some cluster.
      required:
        - annotated
        - gaps
        - matched
        - status
        - summary
      description: What goes for all clusters together.
    Cause:
      type: object
      properties:
        advice:
          type: string
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        summary:
          type: string
        cluster:
          type: string
        since:
          type: string
          description: When the trouble began, where the cluster says so, else when it was first seen.
        silenced:
          type: boolean
        incidentId:
          type: string
        environments:
          type: array
          items:
            type: string
        key:
          type: string
          description: For the filter `cause`.
        ref:
          $ref: '#/components/schemas/Ref'
          description: The object at the end of its chain.
        entities:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              owner:
                type: string
            required:
              - entityRef
          description: The first of them. None for a finding that belongs to no entity.
        entityCount:
          type: integer
        stale:
          type: boolean
          description: Its cluster has not been read lately.
      required:
        - advice
        - cluster
        - code
        - entities
        - entityCount
        - id
        - key
        - severity
        - silenced
        - since
        - stale
        - summary
      description: One finding, with all the entities that suffer from it. For a caller who may not read them all, it is told from the side of those that they may.
    CauseList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
        total:
          type: integer
        offset:
          type: integer
          description: How many come before this page.
        nextCursor:
          type: string
      required:
        - items
        - total
        - offset
      description: 'The answer of `GET /causes`: worst first, then those with the most entities.'
    ChangeList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/EntityChange'
        nextCursor:
          type: string
      required:
        - items
      description: The answer of `GET /entities/:kind/:namespace/:name/changes`, newest first.
    ClaimStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: create
        manifest:
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                namespace:
                  type: string
                labels:
                  type: object
                  additionalProperties:
                    type: string
                annotations:
                  type: object
                  additionalProperties:
                    type: string
              required:
                - name
                - namespace
            spec:
              type: object
              properties:
                volumeName:
                  type: string
                storageClassName:
                  type: string
                accessModes:
                  type: array
                  items:
                    type: string
                volumeMode:
                  type: string
                resources:
                  type: object
                  properties:
                    requests:
                      type: object
                      properties:
                        storage:
                          type: string
                  required:
                    - requests
              required:
                - volumeName
                - storageClassName
                - accessModes
                - resources
          required:
            - apiVersion
            - kind
            - metadata
            - spec
      required:
        - manifest
        - ref
        - verb
        - why
      description: Creates a claim for a volume that is reserved for it.
    ClusterScanList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ClusterScanStatus'
      required:
        - items
      description: The answer of `GET /clusters`.
    ClusterScanStatus:
      type: object
      properties:
        name:
          type: string
        observedAt:
          type:
            - string
            - 'null'
          description: When the cluster was last read; null if it never was.
          format: date-time
        stale:
          type: boolean
        scannable:
          type: boolean
          description: False for a cluster that can never be scanned as configured.
        missing:
          type: boolean
          description: The Kubernetes plugin does not list it, and it is not known to be gone. It is stale too, and `error` gives the ways out.
        error:
          type: string
          description: Why it cannot be read now. Needs the platform permission.
        blindSpots:
          type: array
          items:
            $ref: '#/components/schemas/NotChecked'
          description: What could not be read or checked. Needs the platform permission.
      required:
        - name
        - observedAt
        - stale
        - scannable
    ClusterSetup:
      type: object
      properties:
        name:
          type: string
        status:
          $ref: '#/components/schemas/SetupStatus'
          description: The worst of its four checks.
        connection:
          $ref: '#/components/schemas/ConnectionCheck'
        reading:
          $ref: '#/components/schemas/ReadingCheck'
        actions:
          $ref: '#/components/schemas/ActionsCheck'
        entities:
          $ref: '#/components/schemas/EntitiesCheck'
      required:
        - name
        - status
        - connection
        - reading
        - actions
        - entities
    Commit:
      type: object
      properties:
        id:
          type: string
          description: The full hash. For a chart or an image, its version or digest.
        url:
          type: string
          description: Its page, where the address of its repository shows which host software serves it.
      required:
        - id
    ComponentPart:
      type: object
      properties:
        environment:
          type: string
        namespaces:
          type: array
          items:
            type: string
      description: What narrows a decommission or a finalize.
    ComponentRecord:
      type: object
      properties:
        roots:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
        spares:
          type: array
          items:
            type: object
            properties:
              ref:
                $ref: '#/components/schemas/Ref'
              why:
                type: string
            required:
              - ref
              - why
          description: What stays on purpose, and is not counted against "deleted".
        namespaces:
          type: array
          items:
            type: string
        otherNamespaces:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Its namespaces in other clusters than the plan's own.
        projects:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
      required:
        - roots
        - spares
        - namespaces
        - projects
      description: What a component was. Once its root has gone, nothing in the cluster says so any more.
    ConnectionCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
        reached:
          type: boolean
        user:
          type: string
          description: Who the cluster takes the credential for, where it says so.
      required:
        - gaps
        - reached
        - status
        - summary
    ContainerLog:
      type: object
      properties:
        container:
          type: string
        previous:
          type: boolean
          description: It is of the run before the current one.
        state:
          type: string
          description: How that run stands, or ended, as a sentence.
        tail:
          type: string
          description: The newest lines, with recognisable credentials masked. Left out for a run that has not begun.
        isCut:
          type: boolean
          description: The log may have more before `tail`.
        error:
          type: string
          description: Why it could not be read, and what would allow it. Names stand between backticks.
      required:
        - container
        - previous
        - state
    CreatePlanRequest:
      type: object
      properties:
        entityRef:
          type: string
          description: Left out for `reattach-data` and `purge-data`, which need no entity.
          $ref: '#/components/schemas/EntityRef'
        cluster:
          type: string
          minLength: 1
          maxLength: 253
        action:
          $ref: '#/components/schemas/Action'
        target:
          $ref: '#/components/schemas/PlanTarget'
          description: Left out for `decommission` and `finalize`, which take the whole entity.
        options:
          type: object
          properties:
            unregister:
              type: boolean
              description: '`finalize`: remove the entity from the catalog at the end.'
            skipTeardown:
              type: boolean
              description: '`decommission`: do not run the teardown Job.'
            trialSeconds:
              type: integer
              description: '`decommission`: switch the component off, and remove it only after this long.'
            environment:
              type: string
              description: '`decommission`, `finalize`: only what is in this configured environment.'
              maxLength: 253
            namespaces:
              type: array
              items:
                type: string
              description: '`decommission`, `finalize`: only what is in these namespaces.'
              maxItems: 100
            waitForClaim:
              type: boolean
              description: '`reattach-data`: create no claim, and wait for the one that a deployment makes.'
            pause:
              type: boolean
              description: '`rollback`: first pause the GitOps object that would undo it.'
            namespace:
              type: string
              description: '`reattach-data`: where the data is to be reserved. Both default to where it came from.'
              pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
            name:
              type: string
              maxLength: 253
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
          additionalProperties: false
      required:
        - cluster
        - action
      description: The body of `POST /plans`.
      additionalProperties: false
    CreateStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: create
        graceSeconds:
          type: integer
          description: For how long an operation that was cancelled still waits for the old object to go.
        holdsJob:
          type: boolean
          description: The new Job is kept from its TTL and its CronJob's history limit until the operation ends.
      required:
        - ref
        - verb
        - why
      description: Creates the object again from the copy that its delete step saved. One that is already back counts as created.
    Decision:
      type: object
      properties:
        by:
          type: string
          description: A user's entity ref.
        at:
          type: string
          format: date-time
        verdict:
          type: string
          enum:
            - approved
            - rejected
        environments:
          type: array
          items:
            type: string
          description: Those for which they could decide.
        note:
          type: string
      required:
        - by
        - at
        - verdict
        - environments
    DecisionRequest:
      type: object
      properties:
        note:
          type: string
          maxLength: 1000
      description: The body of `POST /operations/:id/approve` and `/reject`.
      additionalProperties: false
    DeleteStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: delete
        propagation:
          type: string
          enum:
            - Foreground
            - Background
        saveLogsOf:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Finished pods whose outcome and log tail are to be saved first.
        saveCopy:
          type: boolean
          description: A later step creates the object again, from a copy that is to be saved first.
        unlessChanged:
          type: boolean
          description: Any change since the last check could alter what its controller does, so the delete carries that version.
        evicts:
          type: boolean
          description: The pod is evicted, so that its disruption budget holds.
        optional:
          type: boolean
          description: Skip the step if another object has taken the name.
      required:
        - propagation
        - ref
        - verb
        - why
      description: Carries the UID in `ref` as its precondition.
    DeletionPhase:
      type: string
      enum:
        - active
        - deleting
        - blocked
        - deleted
    DeletionSummary:
      type: object
      properties:
        phase:
          $ref: '#/components/schemas/DeletionPhase'
        whole:
          type: boolean
          description: False where only some members are going and the component itself stays.
        since:
          type: string
        counts:
          type: object
          properties:
            total:
              type: integer
            gone:
              type: integer
            blocked:
              type: integer
            terminating:
              type: integer
            waiting:
              type: integer
          required:
            - total
            - gone
            - blocked
            - terminating
            - waiting
          description: Of the members that are to go. `total` is the sum of the others.
        remaining:
          type: array
          items:
            $ref: '#/components/schemas/RemainingMember'
          description: Blocked ones first. Cut short for a very large component; `counts` never is.
        deletedAt:
          type: string
          description: 'Once it is `deleted`: when its operation ended, or else when a scan first saw that.'
          format: date-time
        deletedBy:
          type: string
          description: Who asked for the operation that deleted it. Left out where none did.
        operationId:
          type: string
        finalizedAt:
          type: string
          format: date-time
        data:
          type: array
          items:
            type: object
            properties:
              ref:
                $ref: '#/components/schemas/Ref'
              origin:
                type: string
              state:
                type: string
                enum:
                  - retained
                  - in-use
                  - gone
            required:
              - ref
              - origin
              - state
          description: Where its data is, once it is `deleted`. `gone` data has been purged or removed since.
        undone:
          type: array
          items:
            type: string
          description: The operations whose removal no longer holds, because something of it is back.
      required:
        - phase
        - whole
        - counts
        - remaining
    Dependent:
      type: object
      properties:
        name:
          type: string
          description: An entity's ref, or else an object's.
        entityRef:
          type: string
        refs:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Its objects that rely on the component.
        owners:
          type: array
          items:
            type: string
        evidence:
          type: array
          items:
            type: string
          description: Sentences, with names between backticks.
        isLive:
          type: boolean
          description: It is not known to be idle, so it has to be acknowledged.
        isRoute:
          type: boolean
          description: It sends requests on to the component, and so fails whenever that has no pods.
      required:
        - name
        - refs
        - owners
        - evidence
        - isLive
      description: Something that stays, and relies on what goes.
    Dependents:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Dependent'
        hidden:
          type: object
          properties:
            count:
              type: integer
            live:
              type: integer
          required:
            - count
            - live
          description: Those that the reader may not see.
        notSeen:
          type: array
          items:
            type: string
          description: Where a dependent would not be found, as sentences.
      required:
        - items
        - notSeen
    EntitiesCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
        matched:
          type: integer
          description: How many entities have objects in the cluster. Left out without a catalog or a scan.
        labelled:
          type: integer
          description: How many values of the label `backstage.io/kubernetes-id` were seen. Left out where none could be read.
      required:
        - gaps
        - status
        - summary
    EntityAutoscaler:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        target:
          $ref: '#/components/schemas/Ref'
        verdict:
          type: string
          enum:
            - stable
            - waiting
            - flapping
            - contested
            - no-metrics
            - saturated
            - cannot-scale
            - disabled
        detail:
          type: string
          description: A short sentence, with names between backticks.
        state:
          $ref: '#/components/schemas/AutoscalerState'
        cluster:
          type: string
        history:
          type: array
          items:
            $ref: '#/components/schemas/ReplicaChange'
          description: Oldest first.
      required:
        - cluster
        - detail
        - history
        - ref
        - state
        - verdict
    EntityAutoscalers:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/EntityAutoscaler'
        omitted:
          type: integer
          description: How many were left out, where there are very many. Those that scaled last are given.
      required:
        - items
      description: The answer of `GET /entities/:kind/:namespace/:name/autoscalers`.
    EntityChange:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans. Unique within a cluster.
        type:
          type: string
          enum:
            - rollout
            - helm
            - sync
        ref:
          $ref: '#/components/schemas/Ref'
        at:
          type: string
          description: Where the cluster does not say, when a scan first saw it.
          format: date-time
        failed:
          type: boolean
        summary:
          type: string
          description: A sentence, with names between backticks.
        differences:
          type: array
          items:
            type: string
          description: From the one before, as clauses. They name variables, annotations and Helm values, and never show a value of those.
        commit:
          $ref: '#/components/schemas/Commit'
        cluster:
          type: string
      required:
        - at
        - cluster
        - differences
        - id
        - ref
        - summary
        - type
    EntityClusterHealth:
      type: object
      properties:
        health:
          $ref: '#/components/schemas/Health'
        objectCount:
          type: integer
          description: Zero where nothing matched.
        notChecked:
          type: array
          items:
            type: object
            properties:
              needed:
                type: boolean
              kind:
                type: string
              group:
                type: string
                description: Set in a cluster's own list of gaps, for a custom kind.
              reason:
                type: string
            required:
              - kind
              - needed
              - reason
          description: '`needed` marks the gaps that keep this component from being called healthy.'
        jobs:
          type: array
          items:
            $ref: '#/components/schemas/JobSummary'
          description: Those that need attention first, then the newest. Cut short where there are very many.
        releases:
          type: array
          items:
            $ref: '#/components/schemas/ReleaseSummary'
        autoscalers:
          type: array
          items:
            $ref: '#/components/schemas/AutoscalerSummary'
        omitted:
          type: object
          properties:
            jobs:
              type: integer
            releases:
              type: integer
            autoscalers:
              type: integer
          description: How many were left out of each of those lists that was cut short.
        deletion:
          $ref: '#/components/schemas/DeletionSummary'
        trial:
          type: object
          properties:
            until:
              type: string
              format: date-time
            whole:
              type: boolean
          required:
            - until
            - whole
          description: Set while a trial has switched off all or some of it.
        namespaces:
          type: array
          items:
            type: string
          description: Those of its workloads, where they are in more than one.
        deploysTo:
          type: array
          items:
            type: string
          description: The other clusters that its roots deploy to. Their reports have those members.
        deployedFrom:
          type: array
          items:
            type: string
          description: The other clusters whose roots deploy it here.
        name:
          type: string
        observedAt:
          type:
            - string
            - 'null'
          description: When the cluster was last read; null if it never was.
          format: date-time
        stale:
          type: boolean
        error:
          type: string
          description: Why the cluster cannot be read now.
        scannable:
          type: boolean
          description: False for a cluster that can never be scanned as configured; `error` says why.
        missing:
          type: boolean
          description: The Kubernetes plugin does not list it, and it is not known to be gone. It is stale too, and `error` gives the ways out.
      required:
        - autoscalers
        - deletion
        - health
        - jobs
        - name
        - notChecked
        - objectCount
        - observedAt
        - releases
        - scannable
        - stale
      description: What one cluster holds of an entity. A stale cluster keeps its last observation.
    EntityFinding:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        chain:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: From the symptom down to the cause.
        summary:
          type: string
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
        advice:
          type: string
        actions:
          type: array
          items:
            type: object
            properties:
              action:
                $ref: '#/components/schemas/Action'
              target:
                $ref: '#/components/schemas/Ref'
            required:
              - action
              - target
          description: Only what can help, best first.
        affects:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: The first of the objects that suffer from this cause.
        affectedCount:
          type: integer
        since:
          type: string
          description: When the trouble began, where the cluster says so.
        recovering:
          type: boolean
          description: All that failed is ready again, and has yet to stay so.
        cluster:
          type: string
        firstSeenAt:
          type: string
          format: date-time
        silence:
          $ref: '#/components/schemas/Silence'
          description: Set while one is in force.
        incident:
          $ref: '#/components/schemas/IncidentLink'
          description: Left out for information.
        environments:
          type: array
          items:
            type: string
          description: The configured ones in which the entity suffers from it.
        links:
          type: array
          items:
            $ref: '#/components/schemas/ExternalLink'
          description: From the config's `links`.
      required:
        - actions
        - advice
        - affectedCount
        - affects
        - chain
        - cluster
        - code
        - evidence
        - firstSeenAt
        - id
        - severity
        - summary
    EntityHealth:
      type: object
      properties:
        health:
          $ref: '#/components/schemas/Health'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/EntityFinding'
          description: Worst first.
        findingsOmitted:
          type: integer
          description: How many less severe ones were left out, where there are very many.
        clusters:
          type: array
          items:
            $ref: '#/components/schemas/EntityClusterHealth'
        elsewhere:
          type: array
          items:
            $ref: '#/components/schemas/ObjectsElsewhere'
          description: Left out where there are none. No decommission removes them.
        selection:
          $ref: '#/components/schemas/EntitySelection'
        environments:
          type: array
          items:
            $ref: '#/components/schemas/EnvironmentHealth'
          description: Those that it is in, in the configured order. Left out where it is in none.
      required:
        - health
        - findings
        - clusters
        - selection
      description: The answer of `GET /entities/:kind/:namespace/:name/health`.
    EntityObject:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        parent:
          type: integer
          description: The index of the object that it hangs from, which comes before it.
        health:
          $ref: '#/components/schemas/Health'
        inFailingChain:
          type: boolean
          description: It is on the way from a finding's symptom to its cause.
        state:
          type: string
          description: A word or two, such as `CrashLoopBackOff` or `revision 3`.
        ready:
          type: object
          properties:
            count:
              type: integer
            wanted:
              type: integer
          required:
            - count
            - wanted
        restarts:
          type: integer
        images:
          type: array
          items:
            type: string
        chart:
          type: string
          description: Its name and version.
        commit:
          $ref: '#/components/schemas/Commit'
          description: What a GitOps object last applied, or a source last fetched.
        leadsTo:
          type: array
          items:
            type: integer
          description: 'For a route or a Service: the indexes of the Services or workloads that it sends requests to.'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          description: The actions that it is in a state for.
        links:
          type: array
          items:
            $ref: '#/components/schemas/ExternalLink'
          description: From the config's `links`.
      required:
        - health
        - ref
    EntityObjects:
      type: object
      properties:
        clusters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              objects:
                type: array
                items:
                  $ref: '#/components/schemas/EntityObject'
                description: Parents first.
              omitted:
                type: integer
                description: How many more there are.
            required:
              - name
              - objects
              - omitted
      required:
        - clusters
      description: The answer of `GET /entities/:kind/:namespace/:name/objects`, as of each cluster's last scan.
    EntitySelection:
      anyOf:
        - type: object
          properties:
            state:
              type: string
              const: no-annotation
          required:
            - state
        - type: object
          properties:
            state:
              type: string
              const: invalid
            message:
              type: string
          required:
            - state
            - message
        - type: object
          properties:
            state:
              type: string
              enum:
                - selected
                - pending
              description: '`pending`: the entity or its annotations are newer than the last scan.'
            labelSelector:
              type: string
            namespaces:
              type: array
              items:
                type: string
            argoApplication:
              type: string
            consentRequired:
              type: boolean
              description: Objects show only where the cluster names the entity's owner.
            whyNoCluster:
              type: string
              description: Set where its dependencies or its annotations leave it no cluster, with how to give it one.
          required:
            - state
            - consentRequired
      description: How an entity's annotations were understood.
    EnvironmentHealth:
      type: object
      properties:
        name:
          type: string
          description: Left out for what is in no environment.
        health:
          $ref: '#/components/schemas/Health'
        objectCount:
          type: integer
        clusters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              stale:
                type: boolean
            required:
              - name
              - stale
          description: Those that hold something of it, or that could and cannot be read.
        deletion:
          $ref: '#/components/schemas/DeletionPhase'
          description: Set while all of it there is being deleted, or has been.
        isOnTrial:
          type: boolean
          description: A trial has switched all of it there off.
      required:
        - health
        - objectCount
        - clusters
      description: How an entity is doing in one environment.
    Evidence:
      type: object
      properties:
        label:
          type: string
        text:
          type: string
          description: Plain text, often a controller's own words. Never markup.
        preformatted:
          type: boolean
          description: Set where line breaks and spacing matter, as in a patch or a program's output.
        restrictedTo:
          $ref: '#/components/schemas/Ref'
          description: A log line of this object. Shown only to those who may act on it.
      required:
        - label
        - text
    ExternalLink:
      type: object
      properties:
        title:
          type: string
        url:
          type: string
      required:
        - title
        - url
      description: To a dashboard, a log store or a runbook.
    Finding:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        chain:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: From the symptom down to the cause.
        summary:
          type: string
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
        advice:
          type: string
        actions:
          type: array
          items:
            type: object
            properties:
              action:
                $ref: '#/components/schemas/Action'
              target:
                $ref: '#/components/schemas/Ref'
            required:
              - action
              - target
          description: Only what can help, best first.
        affects:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: The first of the objects that suffer from this cause.
        affectedCount:
          type: integer
        since:
          type: string
          description: When the trouble began, where the cluster says so.
        recovering:
          type: boolean
          description: All that failed is ready again, and has yet to stay so.
      required:
        - id
        - code
        - severity
        - chain
        - summary
        - evidence
        - advice
        - actions
        - affects
        - affectedCount
      description: One cause and everything that it holds up. In `summary` and `advice`, names stand between backticks; there is no other markup. No text depends on the clock, so an unchanged cluster gives an equal finding.
    FindingHeadline:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        summary:
          type: string
        cluster:
          type: string
        since:
          type: string
          description: When the trouble began, where the cluster says so, else when it was first seen.
        silenced:
          type: boolean
        incidentId:
          type: string
        environments:
          type: array
          items:
            type: string
      required:
        - cluster
        - code
        - id
        - severity
        - silenced
        - since
        - summary
    FindingHistory:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FindingOccurrence'
        nextCursor:
          type: string
        maySilence:
          type: boolean
          description: Whether the caller may silence this entity's findings.
      required:
        - items
        - maySilence
      description: The answer of `GET /entities/:kind/:namespace/:name/history`, newest first.
    FindingOccurrence:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        summary:
          type: string
        cluster:
          type: string
        firstSeenAt:
          type: string
          format: date-time
        lastSeenAt:
          type: string
          description: The last reading of the cluster that showed it.
          format: date-time
        resolvedAt:
          type: string
          description: Left out until there is proof that it is over, also while no scan sees it.
          format: date-time
        untracked:
          type: boolean
          description: It ended without proof of a fix, as when the entity's annotations changed.
        incidentId:
          type: string
          description: Left out for information, and for what ended before incidents were kept.
        ending:
          $ref: '#/components/schemas/IncidentEnding'
        unseen:
          type: boolean
          description: No scan sees it now, and its incident still waits for proof.
        recurrences:
          type: integer
          description: How often it had opened before, within the history that is kept.
      required:
        - cluster
        - code
        - firstSeenAt
        - id
        - lastSeenAt
        - recurrences
        - severity
        - summary
      description: One time that a finding was open for an entity.
    FixStep:
      type: object
      properties:
        text:
          type: string
          description: With names between backticks.
        snippet:
          type: string
          description: A command or a piece of YAML to copy.
      required:
        - text
    Health:
      type: string
      enum:
        - healthy
        - progressing
        - degraded
        - suspended
        - deleting
        - unknown
    Hold:
      type: object
      properties:
        environment:
          type: string
        why:
          type: string
        until:
          type: string
          format: date-time
      required:
        - environment
        - why
        - until
      description: A freeze that holds an operation before its first destructive step.
    Incident:
      type: object
      properties:
        state:
          $ref: '#/components/schemas/IncidentState'
        since:
          type: string
          description: When the trouble began. It never changes.
        endedAt:
          type: string
          description: 'When the trouble was over: the start of the settle time, where there is proof.'
          format: date-time
        ending:
          $ref: '#/components/schemas/IncidentEnding'
        silenced:
          type: boolean
          description: No notification is sent of it.
        id:
          type: string
        title:
          type: string
          description: From the finding that explains most of it now, or last did. Names stand between backticks.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        explained:
          type: boolean
          description: False while no finding explains it. It stays open until there is proof.
        clusters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              stale:
                type: boolean
            required:
              - name
              - stale
        environments:
          type: array
          items:
            type: string
          description: The configured ones that it is in.
        entities:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              owner:
                type: string
            required:
              - entityRef
          description: The first of those that suffer, or did once it has ended. None where its objects belong to no entity.
        entityCount:
          type: integer
        acknowledgement:
          $ref: '#/components/schemas/Acknowledgement'
        sufferers:
          type: array
          items:
            $ref: '#/components/schemas/Sufferer'
          description: Those that still suffer come first. Cut short where there are very many.
        explanations:
          type: array
          items:
            $ref: '#/components/schemas/IncidentExplanation'
          description: Oldest first.
        operations:
          type: array
          items:
            $ref: '#/components/schemas/OperationSummary'
          description: Those that were run on what suffers and that the caller may read, oldest first.
        mayAcknowledge:
          type: boolean
        omitted:
          type: object
          properties:
            sufferers:
              type: integer
            explanations:
              type: integer
          description: How many were left out of each list that was cut short. The explanations lose their oldest.
        hasOlderOperations:
          type: boolean
          description: Set where operations before those listed were left out.
      required:
        - clusters
        - code
        - entities
        - entityCount
        - explained
        - explanations
        - id
        - mayAcknowledge
        - operations
        - severity
        - silenced
        - since
        - state
        - sufferers
        - title
      description: The answer of `GET /incidents/:id`.
    IncidentAge:
      type: string
      enum:
        - new
        - recent
        - chronic
      description: 'By its start: `new` within a day, `recent` within a week, else `chronic`.'
    IncidentEnding:
      type: string
      enum:
        - recovered
        - removed
        - given-up
        - untracked
        - unproven
      description: '`recovered` and `removed` are proof. `given-up`: an operation stopped, and left nothing to watch. `untracked`: the entity changed or left. `unproven`: what failed has expired, its cluster has long been unlisted, or for a week there was neither a finding nor proof.'
    IncidentExplanation:
      type: object
      properties:
        id:
          type: string
          description: Holds between scans and across pod restarts. Unique within a cluster.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        summary:
          type: string
        advice:
          type: string
        cluster:
          type: string
        firstSeenAt:
          type: string
          format: date-time
        lastSeenAt:
          type: string
          description: Left out while scans see it.
          format: date-time
      required:
        - advice
        - cluster
        - code
        - firstSeenAt
        - id
        - severity
        - summary
      description: A finding that explains an incident, or once did.
    IncidentLink:
      type: object
      properties:
        id:
          type: string
        since:
          type: string
          description: When it began for this entity.
        acknowledgedBy:
          type: string
      required:
        - id
        - since
      description: The incident that a finding explains.
    IncidentList:
      type: object
      properties:
        completeSince:
          type: string
          description: Set where the period has too many to read. Only those that are open, or ended from this time on, are listed.
        items:
          type: array
          items:
            $ref: '#/components/schemas/IncidentSummary'
        total:
          type: integer
        offset:
          type: integer
          description: How many come before this page.
        nextCursor:
          type: string
      required:
        - items
        - total
        - offset
      description: The answer of `GET /incidents`.
    IncidentState:
      type: string
      enum:
        - open
        - recovering
        - resolved
        - closed
      description: '`recovering`: all that suffered is well, but not yet for the settle time. `closed`: it ended without proof.'
    IncidentSummary:
      type: object
      properties:
        state:
          $ref: '#/components/schemas/IncidentState'
        since:
          type: string
          description: When the trouble began. It never changes.
        endedAt:
          type: string
          description: 'When the trouble was over: the start of the settle time, where there is proof.'
          format: date-time
        ending:
          $ref: '#/components/schemas/IncidentEnding'
        silenced:
          type: boolean
          description: No notification is sent of it.
        id:
          type: string
        title:
          type: string
          description: From the finding that explains most of it now, or last did. Names stand between backticks.
        code:
          type: string
        severity:
          $ref: '#/components/schemas/Severity'
        explained:
          type: boolean
          description: False while no finding explains it. It stays open until there is proof.
        clusters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              stale:
                type: boolean
            required:
              - name
              - stale
        environments:
          type: array
          items:
            type: string
          description: The configured ones that it is in.
        entities:
          type: array
          items:
            type: object
            properties:
              entityRef:
                type: string
              owner:
                type: string
            required:
              - entityRef
          description: The first of those that suffer, or did once it has ended. None where its objects belong to no entity.
        entityCount:
          type: integer
        acknowledgement:
          $ref: '#/components/schemas/Acknowledgement'
      required:
        - clusters
        - code
        - entities
        - entityCount
        - explained
        - id
        - severity
        - silenced
        - since
        - state
        - title
      description: An incident, as made of the components that the reader may see.
    JobPhase:
      type: string
      enum:
        - complete
        - failed
        - completing
        - failing
        - suspended
        - retrying
        - running
        - never-started
        - stuck-stopping
    JobSummary:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        phase:
          $ref: '#/components/schemas/JobPhase'
        detail:
          type: string
          description: A short sentence, with names between backticks.
        cronJob:
          type: string
        startedAt:
          type: string
          format: date-time
        finishedAt:
          type: string
          format: date-time
        succeeded:
          type: integer
        failed:
          type: integer
      required:
        - ref
        - phase
        - detail
        - succeeded
        - failed
    KeepSecretStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: create
        keeps:
          type: object
          properties:
            with:
              type: array
              items:
                $ref: '#/components/schemas/Ref'
            owners:
              type: array
              items:
                type: string
              description: Only they get it back.
          required:
            - with
            - owners
      required:
        - keeps
        - ref
        - verb
        - why
      description: Keeps an encrypted copy of the step's Secret with retained data. The values are read only as the step runs.
    ListedSilence:
      type: object
      properties:
        reason:
          type: string
        until:
          type: string
          format: date-time
        createdBy:
          type: string
          description: A user's entity ref.
        createdAt:
          type: string
          format: date-time
        window:
          $ref: '#/components/schemas/MaintenanceWindow'
          description: Set for a maintenance window.
        id:
          type: string
        cluster:
          type: string
        entityRef:
          type: string
          description: Set, with `finding`, for the silence of one finding.
        finding:
          type: object
          properties:
            summary:
              type: string
            code:
              type: string
            open:
              type: boolean
          required:
            - open
          description: As it was last seen. Without a `summary` once that is no longer in the history.
        mayEnd:
          type: boolean
      required:
        - cluster
        - createdAt
        - createdBy
        - id
        - mayEnd
        - reason
        - until
    MaintenanceRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 1000
        until:
          type: string
          format: date-time
          maxLength: 40
        cluster:
          type: string
          $ref: '#/components/schemas/ClusterName'
        namespace:
          type: string
          pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$
        startsAt:
          type: string
          description: By default now.
          format: date-time
          maxLength: 40
      required:
        - cluster
        - reason
        - until
      description: The body of `POST /silences`.
      additionalProperties: false
    MaintenanceWindow:
      type: object
      properties:
        cluster:
          type: string
        namespace:
          type: string
          description: Left out for the whole cluster.
        startsAt:
          type: string
          format: date-time
        owners:
          type: array
          items:
            type: string
          description: It covers only the components of these owners. Left out where an admin made it.
      required:
        - cluster
        - startsAt
      description: What a silence covers, where that is more than one finding.
    MetricReading:
      type: object
      properties:
        name:
          type: string
          description: Such as `cpu`, or the name of a custom metric.
        current:
          type: string
          description: 'As people write them: `85%`, `300Mi`.'
        target:
          type: string
        ratio:
          type: number
          description: Current over target, so 1 is on target.
      required:
        - name
    NotChecked:
      type: object
      properties:
        kind:
          type: string
        group:
          type: string
          description: Set in a cluster's own list of gaps, for a custom kind.
        reason:
          type: string
      required:
        - kind
        - reason
      description: 'A gap: a kind that was not read, or on which a rule failed.'
    ObjectEvent:
      type: object
      properties:
        warning:
          type: boolean
        reason:
          type: string
        message:
          type: string
          description: Plain text, with recognisable credentials masked.
        count:
          type: integer
        lastSeenAt:
          type: string
          format: date-time
      required:
        - warning
        - reason
        - message
        - count
      description: One of Kubernetes' Events.
    ObjectEvents:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ObjectEvent'
          description: Newest first.
        omitted:
          type: integer
          description: How many older ones there are.
      required:
        - items
        - omitted
      description: The answer of `GET /entities/:kind/:namespace/:name/events`, read from the cluster.
    ObjectsElsewhere:
      type: object
      properties:
        cluster:
          type: string
        objectCount:
          type: integer
      required:
        - cluster
        - objectCount
      description: Objects that an entity's annotations match in a cluster that is not among its own. They are not its members.
    OpenPlan:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        target:
          $ref: '#/components/schemas/Ref'
        confirmation:
          type: string
          description: What the user types to confirm.
        confirmsByClick:
          type: boolean
          description: It removes nothing, so it needs no typed `confirmation`.
        restores:
          type: boolean
          description: It only undoes a pause that one of our operations made.
        changes:
          type: object
          properties:
            summary:
              type: string
            differences:
              type: array
              items:
                type: string
          required:
            - summary
            - differences
          description: What a rollback or a resume changes.
        blockers:
          type: array
          items:
            $ref: '#/components/schemas/PlanNote'
          description: With any of these there are no steps.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/PlanNote'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/PlanStep'
        removes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Everything that will be gone, directly or by cascade.
        mayRemove:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What goes only on some outcome, or if a controller decides so.
        writes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What is patched.
        exposes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What is not meant to go, but is within the reach of a controller that the plan wakes or of something that it runs.
        volumes:
          type: array
          items:
            $ref: '#/components/schemas/VolumeFate'
        unknownEffects:
          type: array
          items:
            $ref: '#/components/schemas/UnknownEffect'
        component:
          $ref: '#/components/schemas/ComponentRecord'
          description: Set by `decommission` and `finalize`.
        dependents:
          $ref: '#/components/schemas/Dependents'
          description: Set by `decommission`.
        finalizeEffects:
          type: array
          items:
            $ref: '#/components/schemas/UnknownEffect'
          description: What its `finalize` will need acknowledged besides, for a form that asks for both at once.
        trial:
          $ref: '#/components/schemas/Trial'
        claimManifest:
          type: string
          description: '`reattach-data`: the claim that gets the volume, as YAML.'
        id:
          type: string
        entityRef:
          type: string
        cluster:
          type: string
          description: Where it was asked for. A ref without a `cluster` of its own is in this one.
        otherClusters:
          type: array
          items:
            type: string
          description: The further clusters that it works in, such as a hub's spoke.
        expiresAt:
          type: string
          format: date-time
        options:
          type: object
          properties:
            unregister:
              type: boolean
              description: '`finalize`: remove the entity from the catalog at the end.'
            skipTeardown:
              type: boolean
              description: '`decommission`: do not run the teardown Job.'
            trialSeconds:
              type: integer
              description: '`decommission`: switch the component off, and remove it only after this long.'
            environment:
              type: string
              description: '`decommission`, `finalize`: only what is in this configured environment.'
            namespaces:
              type: array
              items:
                type: string
              description: '`decommission`, `finalize`: only what is in these namespaces.'
            waitForClaim:
              type: boolean
              description: '`reattach-data`: create no claim, and wait for the one that a deployment makes.'
            pause:
              type: boolean
              description: '`rollback`: first pause the GitOps object that would undo it.'
            namespace:
              type: string
              description: '`reattach-data`: where the data is to be reserved. Both default to where it came from.'
            name:
              type: string
          description: As they were asked for. They are part of what is confirmed.
        policy:
          $ref: '#/components/schemas/PlanPolicy'
          description: Left out where it touches no configured environment.
      required:
        - action
        - blockers
        - cluster
        - confirmation
        - expiresAt
        - id
        - removes
        - steps
        - unknownEffects
        - volumes
        - warnings
      description: A plan that its author can confirm, once, until it expires.
    Operation:
      type: object
      properties:
        removes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Everything that will be gone, directly or by cascade.
        volumes:
          type: array
          items:
            $ref: '#/components/schemas/VolumeFate'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/PlanNote'
        changes:
          type: object
          properties:
            summary:
              type: string
            differences:
              type: array
              items:
                type: string
          required:
            - summary
            - differences
          description: What a rollback or a resume changes.
        claimManifest:
          type: string
          description: '`reattach-data`: the claim that gets the volume, as YAML.'
        id:
          type: string
        action:
          $ref: '#/components/schemas/Action'
        entityRef:
          type: string
        cluster:
          type: string
          description: Where it was asked for. A ref without a `cluster` of its own is in this one.
        otherClusters:
          type: array
          items:
            type: string
          description: The further clusters that it works in, such as a hub's spoke.
        target:
          $ref: '#/components/schemas/Ref'
        origin:
          type: string
          description: 'For an action on retained data: the `namespace/name` that had it.'
        part:
          $ref: '#/components/schemas/ComponentPart'
          description: Set where it is about a part of the component.
        state:
          $ref: '#/components/schemas/OperationState'
        startedBy:
          type: string
          description: Who asked for it.
        startedAt:
          type: string
          description: Until a request is carried out, when it was made.
          format: date-time
        reason:
          type: string
        environments:
          type: array
          items:
            type: string
          description: The configured ones that it touches.
        approval:
          $ref: '#/components/schemas/Approval'
        endedAt:
          type: string
          format: date-time
        cancelledBy:
          type: string
        outcome:
          type: string
          description: How it ended. Names stand between backticks.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/OperationStep'
        acknowledged:
          type: array
          items:
            type: string
        saved:
          type: array
          items:
            $ref: '#/components/schemas/SavedOutcome'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: Why it failed or is held up, where the rules can tell.
        notCancellable:
          type: string
          description: Set while it runs and cancelling would do harm, with the reason.
        ifCancelled:
          type: string
          description: What goes on if it is cancelled now.
        component:
          $ref: '#/components/schemas/ComponentRecord'
          description: Set for `decommission` and `finalize`.
        members:
          type: array
          items:
            $ref: '#/components/schemas/OperationMember'
          description: Of a large component, only the first.
        dependents:
          $ref: '#/components/schemas/Dependents'
          description: As the plan found them.
        trial:
          $ref: '#/components/schemas/RunningTrial'
          description: Set while the component is only switched off.
        entityReturnsFrom:
          type: string
          description: Set by a `finalize` that unregisters an entity which this source will bring back.
        requested:
          type: object
          properties:
            plan:
              $ref: '#/components/schemas/Plan'
            options:
              type: object
              properties:
                unregister:
                  type: boolean
                  description: '`finalize`: remove the entity from the catalog at the end.'
                skipTeardown:
                  type: boolean
                  description: '`decommission`: do not run the teardown Job.'
                trialSeconds:
                  type: integer
                  description: '`decommission`: switch the component off, and remove it only after this long.'
                environment:
                  type: string
                  description: '`decommission`, `finalize`: only what is in this configured environment.'
                namespaces:
                  type: array
                  items:
                    type: string
                  description: '`decommission`, `finalize`: only what is in these namespaces.'
                waitForClaim:
                  type: boolean
                  description: '`reattach-data`: create no claim, and wait for the one that a deployment makes.'
                pause:
                  type: boolean
                  description: '`rollback`: first pause the GitOps object that would undo it.'
                namespace:
                  type: string
                  description: '`reattach-data`: where the data is to be reserved. Both default to where it came from.'
                name:
                  type: string
          required:
            - plan
          description: What was asked for. Set for a request that has not started.
        rights:
          $ref: '#/components/schemas/ReaderRights'
          description: Set where it needed approval.
        heldBy:
          $ref: '#/components/schemas/Hold'
          description: Set while a freeze holds it.
      required:
        - acknowledged
        - action
        - cluster
        - findings
        - id
        - removes
        - saved
        - startedAt
        - startedBy
        - state
        - steps
        - volumes
        - warnings
    OperationList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/OperationSummary'
        nextCursor:
          type: string
      required:
        - items
      description: 'The answer of `GET /entities/:kind/:namespace/:name/operations`, and of `GET /operations` for those that the caller started: the ones that the caller may read, newest first.'
    OperationMember:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        state:
          type: string
          enum:
            - gone
            - terminating
            - waiting
            - blocked
            - came-back
        waitsFor:
          type: string
          description: Names stand between backticks.
      required:
        - ref
        - state
      description: Where one of the objects that an operation removes stands.
    OperationState:
      type: string
      enum:
        - running
        - succeeded
        - failed
        - cancelled
        - unknown
        - awaiting-approval
        - rejected
        - expired
        - outdated
      description: '`unknown`: it set something to work, and nobody saw how that ended. `rejected`, `expired` and `outdated` end a request for approval, the last because its plan had grown. One that is withdrawn is `cancelled`.'
    OperationStep:
      type: object
      properties:
        verb:
          type: string
          enum:
            - patch
            - delete
            - create
            - wait
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        state:
          type: string
          enum:
            - pending
            - running
            - done
            - failed
            - skipped
            - unknown
        detail:
          type: string
          description: What it waits for, or how it ended. Names stand between backticks.
        startedAt:
          type: string
          format: date-time
        endedAt:
          type: string
          format: date-time
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        clusters:
          type: array
          items:
            type: string
          description: Where it writes or looks. Set if any step of the operation is in another cluster than the operation's own.
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/TeardownAttempt'
          description: Set for a teardown step.
      required:
        - ref
        - state
        - verb
        - why
    OperationSummary:
      type: object
      properties:
        id:
          type: string
        action:
          $ref: '#/components/schemas/Action'
        entityRef:
          type: string
        cluster:
          type: string
          description: Where it was asked for. A ref without a `cluster` of its own is in this one.
        otherClusters:
          type: array
          items:
            type: string
          description: The further clusters that it works in, such as a hub's spoke.
        target:
          $ref: '#/components/schemas/Ref'
        origin:
          type: string
          description: 'For an action on retained data: the `namespace/name` that had it.'
        part:
          $ref: '#/components/schemas/ComponentPart'
          description: Set where it is about a part of the component.
        state:
          $ref: '#/components/schemas/OperationState'
        startedBy:
          type: string
          description: Who asked for it.
        startedAt:
          type: string
          description: Until a request is carried out, when it was made.
          format: date-time
        reason:
          type: string
        environments:
          type: array
          items:
            type: string
          description: The configured ones that it touches.
        approval:
          $ref: '#/components/schemas/Approval'
        endedAt:
          type: string
          format: date-time
        cancelledBy:
          type: string
        outcome:
          type: string
          description: How it ended. Names stand between backticks.
      required:
        - id
        - action
        - cluster
        - state
        - startedBy
        - startedAt
      description: One line of an entity's history.
    Overview:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/OverviewItem'
        totals:
          $ref: '#/components/schemas/OverviewTotals'
        staleClusters:
          type: array
          items:
            type: string
          description: The clusters of all that matches which have not been read lately.
        offset:
          type: integer
          description: How many come before this page.
        nextCursor:
          type: string
      required:
        - items
        - totals
        - staleClusters
        - offset
      description: The answer of `GET /overview`. `totals` counts what matches the whole filter.
    OverviewFacets:
      type: object
      properties:
        environment:
          type: array
          items:
            type: string
          description: Left out where none is configured.
        owner:
          type: array
          items:
            type: string
        system:
          type: array
          items:
            type: string
        cluster:
          type: array
          items:
            type: string
        code:
          type: array
          items:
            type: string
      required:
        - cluster
        - code
        - owner
        - system
      description: 'The answer of `GET /overview/facets`: the values that a filter can take.'
    OverviewItem:
      type: object
      properties:
        entityRef:
          type: string
        title:
          type: string
        owner:
          type: string
          description: An entity ref.
        system:
          type: string
          description: An entity ref.
        health:
          $ref: '#/components/schemas/Health'
          description: The same as on the entity's own page or, with the filter `environment`, in those.
        clusters:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              stale:
                type: boolean
            required:
              - name
              - stale
          description: Those that hold something of it, or that could and cannot be read.
        environments:
          type: array
          items:
            $ref: '#/components/schemas/EnvironmentHealth'
          description: As on the entity's own page.
        findingCount:
          type: integer
        worstFinding:
          $ref: '#/components/schemas/FindingHeadline'
          description: Of those that the filter asks for. A silenced one only where there is no other. Its `since` is that of its incident.
        unknownReason:
          type: string
          description: Why the health is unknown.
        deletion:
          type: object
          properties:
            phase:
              $ref: '#/components/schemas/DeletionPhase'
            since:
              type: string
          required:
            - phase
          description: Set while any of its objects is being deleted.
        elsewhere:
          type: array
          items:
            $ref: '#/components/schemas/ObjectsElsewhere'
          description: As on the entity's own page.
      required:
        - entityRef
        - health
        - clusters
        - findingCount
      additionalProperties: false
    OverviewTotals:
      type: object
      properties:
        entities:
          type: integer
        byHealth:
          type: object
          properties:
            healthy:
              type: integer
            progressing:
              type: integer
            degraded:
              type: integer
            suspended:
              type: integer
            deleting:
              type: integer
            unknown:
              type: integer
          required:
            - healthy
            - progressing
            - degraded
            - suspended
            - deleting
            - unknown
      required:
        - entities
        - byHealth
    OverviewTrend:
      type: object
      properties:
        completeSince:
          type: string
          description: Set where the period has too many findings to read. The points then begin at this time.
        points:
          type: array
          items:
            type: object
            properties:
              critical:
                type: integer
              warning:
                type: integer
              at:
                type: string
                format: date-time
            required:
              - at
              - critical
              - warning
          description: Each counts the entities with a finding open between the point before and `at`, by their worst severity.
      required:
        - points
      description: The answer of `GET /overview/trend`, oldest first. It begins no earlier than the stored history does.
    PatchOperation:
      type: object
      properties:
        op:
          type: string
          enum:
            - test
            - add
            - replace
            - remove
        path:
          type: string
        value: {}
      required:
        - op
        - path
      description: A JSON Patch operation. An `add` may name a path whose parents do not exist yet; whoever sends it creates them.
    PatchStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: patch
        patch:
          type: array
          items:
            $ref: '#/components/schemas/PatchOperation'
          description: Starts with `test` operations.
        onlyIfGone:
          $ref: '#/components/schemas/Ref'
          description: Skip the step while this object still exists.
        freedBy:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: That object goes with any of these.
        optional:
          type: boolean
          description: Skip the step if its object has gone.
        pauses:
          type: boolean
          description: It pauses something. What it overwrites is saved first, and put back if the operation is called off.
        destructive:
          type: boolean
          description: It cannot be undone and removes things, so it is guarded like a delete.
        mustHold:
          type: boolean
          description: Data depends on it. While its object exists, it must still hold before each destructive step.
        forNamespace:
          $ref: '#/components/schemas/Ref'
          description: The namespace that it reserves data for, or no longer. It is neither sent nor undone for another of that name.
        forName:
          type: string
          description: The name in that namespace which it reserves data for.
        marksTrial:
          type: boolean
          description: It only marks a trial, and is undone once the component is up again.
        revisions:
          type: object
          properties:
            from:
              $ref: '#/components/schemas/Ref'
            to:
              $ref: '#/components/schemas/Ref'
          required:
            - from
            - to
          description: A rollback. The template of `to` can hold credentials, so it is added to the patch as that is sent.
        lastSync:
          type: string
          description: It starts a sync, and is not needed once the Application has had another than this one.
      required:
        - patch
        - ref
        - verb
        - why
    Plan:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        target:
          $ref: '#/components/schemas/Ref'
        confirmation:
          type: string
          description: What the user types to confirm.
        confirmsByClick:
          type: boolean
          description: It removes nothing, so it needs no typed `confirmation`.
        restores:
          type: boolean
          description: It only undoes a pause that one of our operations made.
        changes:
          type: object
          properties:
            summary:
              type: string
            differences:
              type: array
              items:
                type: string
          required:
            - summary
            - differences
          description: What a rollback or a resume changes.
        blockers:
          type: array
          items:
            $ref: '#/components/schemas/PlanNote'
          description: With any of these there are no steps.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/PlanNote'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/PlanStep'
        removes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: Everything that will be gone, directly or by cascade.
        mayRemove:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What goes only on some outcome, or if a controller decides so.
        writes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What is patched.
        exposes:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: What is not meant to go, but is within the reach of a controller that the plan wakes or of something that it runs.
        volumes:
          type: array
          items:
            $ref: '#/components/schemas/VolumeFate'
        unknownEffects:
          type: array
          items:
            $ref: '#/components/schemas/UnknownEffect'
        component:
          $ref: '#/components/schemas/ComponentRecord'
          description: Set by `decommission` and `finalize`.
        dependents:
          $ref: '#/components/schemas/Dependents'
          description: Set by `decommission`.
        finalizeEffects:
          type: array
          items:
            $ref: '#/components/schemas/UnknownEffect'
          description: What its `finalize` will need acknowledged besides, for a form that asks for both at once.
        trial:
          $ref: '#/components/schemas/Trial'
        claimManifest:
          type: string
          description: '`reattach-data`: the claim that gets the volume, as YAML.'
      required:
        - action
        - confirmation
        - blockers
        - warnings
        - steps
        - removes
        - volumes
        - unknownEffects
    PlanNote:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
          description: A sentence or two, with names between backticks.
        ref:
          $ref: '#/components/schemas/Ref'
        commits:
          type: array
          items:
            $ref: '#/components/schemas/Commit'
          description: The commits that it names.
      required:
        - code
        - message
    PlanPhase:
      type: string
      enum:
        - pause
        - retain
        - trial
        - teardown
        - git
        - remove
        - verify
    PlanPolicy:
      type: object
      properties:
        environments:
          type: array
          items:
            type: string
        needsReason:
          type: boolean
        approvals:
          type: array
          items:
            $ref: '#/components/schemas/ApprovalNeed'
          description: With any of these, confirming only asks.
      required:
        - environments
        - needsReason
        - approvals
      description: What the environments that a plan touches ask of whoever confirms it.
    PlanStep:
      anyOf:
        - $ref: '#/components/schemas/PatchStep'
        - $ref: '#/components/schemas/DeleteStep'
        - $ref: '#/components/schemas/CreateStep'
        - $ref: '#/components/schemas/TeardownStep'
        - $ref: '#/components/schemas/KeepSecretStep'
        - $ref: '#/components/schemas/RestoreSecretStep'
        - $ref: '#/components/schemas/ClaimStep'
        - $ref: '#/components/schemas/WaitStep'
    PlanTarget:
      type: object
      properties:
        group:
          type: string
          maxLength: 253
        kind:
          type: string
          $ref: '#/components/schemas/Name'
        namespace:
          type: string
          $ref: '#/components/schemas/Name'
        name:
          type: string
          $ref: '#/components/schemas/Name'
        uid:
          type: string
          $ref: '#/components/schemas/Id'
        cluster:
          type: string
          description: As on the target of a finding's action. The backend then plans in that cluster.
          minLength: 1
          maxLength: 253
      required:
        - kind
        - name
      description: The group may be left out where the kind's name is enough. With a UID, a replacement under the same name is refused.
      additionalProperties: false
    PodLogs:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ContainerLog'
          description: Those of a failing container first.
        omitted:
          type: integer
          description: How many more runs there are.
      required:
        - items
        - omitted
      description: The answer of `GET /entities/:kind/:namespace/:name/logs`, read from the cluster.
    ReaderRights:
      type: object
      properties:
        mayCancel:
          type: boolean
        isRequester:
          type: boolean
        decidesFor:
          type: array
          items:
            type: string
          description: The environments for which they may decide.
        whyNotDecide:
          type: string
          description: Set where there is none.
      required:
        - mayCancel
        - isRequester
        - decidesFor
      description: What the reader may do with an operation that needed approval.
    ReadingCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
        unread:
          type: array
          items:
            type: string
          description: The resources that a scan needs and cannot read, such as `jobs.batch`. Left out where that was not checked.
      required:
        - gaps
        - status
        - summary
    Ref:
      type: object
      properties:
        group:
          type: string
          description: Empty for the core API group.
        kind:
          type: string
        namespace:
          type: string
        name:
          type: string
        uid:
          type: string
        cluster:
          type: string
          description: Set where it is in another cluster than the one that the snapshot, finding or plan is about.
      required:
        - group
        - kind
        - name
      description: Names one object of one cluster.
    ReleaseState:
      type: string
      enum:
        - ready
        - progressing
        - suspended
        - uninstalling
        - missing-rollback-target
        - retries-exhausted
        - pending-lock
        - frozen-uninstall
        - rolled-back
        - source-not-ready
        - dependency-not-ready
        - retrying
        - failed
    ReleaseSummary:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        state:
          $ref: '#/components/schemas/ReleaseState'
        detail:
          type: string
          description: A short sentence, with names between backticks.
        chart:
          type: string
        history:
          type: array
          items:
            type: object
            properties:
              revision:
                type: integer
              status:
                type: string
              chartVersion:
                type: string
              deployedAt:
                type: string
                format: date-time
          description: Newest first.
      required:
        - ref
        - state
        - detail
        - history
    RemainingMember:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        state:
          type: string
          enum:
            - blocked
            - terminating
            - waiting
          description: '`waiting`: it will be deleted, but has not been asked to go yet.'
        waitsFor:
          type: string
          description: A short sentence, with names between backticks.
      required:
        - ref
        - state
        - waitsFor
    ReplicaChange:
      type: object
      properties:
        at:
          type: string
          format: date-time
        from:
          type: integer
          description: Left out for the first observation, which is a starting point and no change. Where it differs from the entry before, the count moved in between without being seen.
        to:
          type: integer
        by:
          type: string
          enum:
            - autoscaler
            - other
            - unknown
          description: '`other`: the autoscaler did not ask for this count.'
        state:
          $ref: '#/components/schemas/AutoscalerState'
      required:
        - at
        - to
        - by
        - state
    RestoreSecretStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: create
        restores:
          type: object
          properties:
            from:
              $ref: '#/components/schemas/Ref'
            isOwnCopy:
              type: boolean
              description: This operation made the copy, so its values take the place of any that have been generated since.
            isHook:
              type: boolean
              description: Helm replaces the Secret during the install, so the values are put back as soon as it has.
            onlyChecks:
              type: boolean
              description: It follows the install, and only looks. Where the chart has written other values, the kept ones go under another name.
          required:
            - from
      required:
        - ref
        - restores
        - verb
        - why
      description: Creates the step's Secret from the copy that is kept with `from`.
    RetainedDataItem:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        origin:
          type: object
          properties:
            namespace:
              type: string
            name:
              type: string
          required:
            - namespace
            - name
        entityRef:
          type: string
        owners:
          type: array
          items:
            type: string
        retainedAt:
          type: string
          format: date-time
        size:
          type: string
          description: A Kubernetes quantity, or what the kind's own field says.
        reservedFor:
          type: object
          properties:
            namespace:
              type: string
            name:
              type: string
          required:
            - namespace
            - name
        storageClass:
          type: string
          description: What a claim must ask for to get the volume, besides its size.
        accessModes:
          type: array
          items:
            type: string
        passedOverFor:
          type: string
          description: A claim of the name that it is reserved for exists, and has this other volume.
        isInUse:
          type: boolean
          description: The claim that it was reserved for has it now. It is listed only while Secrets that are kept with it have not come back.
        cluster:
          type: string
        stale:
          type: boolean
          description: The cluster, or this kind in it, has not been read lately.
        secrets:
          type: array
          items:
            type: string
          description: The names of the Secrets that are kept with it.
        unavailable:
          type: object
          properties:
            reattach-data:
              type: object
              properties:
                reason:
                  type: string
                remedy:
                  type: string
              required:
                - reason
                - remedy
            purge-data:
              type: object
              properties:
                reason:
                  type: string
                remedy:
                  type: string
              required:
                - reason
                - remedy
          description: The actions that the config or the permission policy rules out.
      required:
        - cluster
        - origin
        - owners
        - ref
        - stale
    RetainedDataList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RetainedDataItem'
        nextCursor:
          type: string
      required:
        - items
      description: 'The answer of `GET /retained-data`: what names the caller as an owner, or everything for an admin.'
    RunningTrial:
      type: object
      properties:
        endsAt:
          type: string
          format: date-time
        broken:
          type: array
          items:
            type: string
          description: The names of the dependents that have broken since it began.
        hiddenBroken:
          type: integer
          description: How many more have, that the reader may not see.
      required:
        - endsAt
        - broken
        - hiddenBroken
    SavedOutcome:
      type: object
      properties:
        ref:
          $ref: '#/components/schemas/Ref'
        summary:
          type: string
        logs:
          type: array
          items:
            type: object
            properties:
              pod:
                type: string
              container:
                type: string
              tail:
                type: string
              error:
                type: string
            required:
              - pod
              - container
          description: Each has a `tail`, or else the `error` that kept it from being read.
      required:
        - ref
        - summary
        - logs
      description: What was saved of a Job or a pod before it was deleted.
    SetupCheck:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/SetupStatus'
        summary:
          type: string
        gaps:
          type: array
          items:
            $ref: '#/components/schemas/SetupGap'
          description: Faults first.
      required:
        - status
        - summary
        - gaps
    SetupGap:
      type: object
      properties:
        code:
          $ref: '#/components/schemas/SetupGapCode'
        level:
          type: string
          enum:
            - fault
            - unchecked
            - note
          description: '`unchecked` could not be looked at. A `note` may well be meant, and counts against nothing.'
        summary:
          type: string
        details:
          type: array
          items:
            type: string
          description: What it is about, one sentence each. A long list is cut short, and its last line says so.
        fix:
          type: array
          items:
            $ref: '#/components/schemas/FixStep'
      required:
        - code
        - level
        - summary
        - details
        - fix
    SetupGapCode:
      type: string
      enum:
        - cluster.dns
        - cluster.refused
        - cluster.tls
        - cluster.unauthorized
        - cluster.forbidden
        - cluster.timeout
        - cluster.credential-unusable
        - cluster.not-kubernetes
        - cluster.not-reached
        - cluster.user-only
        - cluster.unscannable
        - cluster.missing
        - cluster.not-scanned
        - clusters.none
        - clusters.not-listed
        - scan.never
        - scan.stale
        - read.forbidden
        - read.some-namespaces
        - read.failed
        - read.catching-up
        - read.no-such-namespace
        - read.not-checked
        - read.no-logs
        - read.no-helm-records
        - actions.off
        - actions.other-cluster
        - actions.cluster-not-compared
        - actions.shared-account
        - actions.none-allowed
        - actions.not-allowed
        - actions.some-namespaces
        - actions.limited
        - actions.not-checked
        - actions.no-encryption-key
        - entities.none
        - entities.invalid
        - entities.unknown-cluster
        - entities.no-cluster
        - entities.unmatched
        - entities.not-searched
        - labels.no-entity
        - labels.not-checked
    SetupOverview:
      type: object
      properties:
        clusterNames:
          type: array
          items:
            type: string
          description: Those that are scanned or have a credential for actions. Each is checked by a request of its own.
        clusters:
          $ref: '#/components/schemas/SetupCheck'
        catalog:
          $ref: '#/components/schemas/CatalogCheck'
          description: Of the entities that the caller may see.
      required:
        - clusterNames
        - clusters
        - catalog
      description: The part of the set-up that needs no request to a cluster.
    SetupStatus:
      type: string
      enum:
        - ok
        - fault
        - unchecked
        - 'off'
      description: '`off` is a part that is not in use.'
    Severity:
      type: string
      enum:
        - critical
        - warning
        - info
      description: '`critical`: nothing serves, or data is at risk. `warning`: something fails, and users are still served.'
    Silence:
      type: object
      properties:
        reason:
          type: string
        until:
          type: string
          format: date-time
        createdBy:
          type: string
          description: A user's entity ref.
        createdAt:
          type: string
          format: date-time
        window:
          $ref: '#/components/schemas/MaintenanceWindow'
          description: Set for a maintenance window.
      required:
        - reason
        - until
        - createdBy
        - createdAt
      description: Holds back notifications. Health stays what it is.
    SilenceList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ListedSilence'
        total:
          type: integer
        offset:
          type: integer
          description: How many come before this page.
        nextCursor:
          type: string
        windowCovers:
          type: string
          enum:
            - all
            - own
          description: Whose components a maintenance window of the caller's would cover. Left out if they may make none.
      required:
        - items
        - total
        - offset
      description: 'The answer of `GET /silences`: those in force or still to start, the next to end first.'
    SilenceRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 1000
        until:
          type: string
          format: date-time
          maxLength: 40
        cluster:
          type: string
          $ref: '#/components/schemas/ClusterName'
        findingId:
          type: string
          $ref: '#/components/schemas/FindingId'
      required:
        - cluster
        - findingId
        - reason
        - until
      description: The body of `PUT /entities/:kind/:namespace/:name/silences`.
      additionalProperties: false
    StartOperationRequest:
      type: object
      properties:
        planId:
          type: string
          $ref: '#/components/schemas/Id'
        confirmation:
          type: string
          description: May be left out for a plan that `confirmsByClick`.
          maxLength: 1000
        acknowledged:
          type: array
          items:
            type: string
            maxLength: 1000
          description: The `name` of each of the plan's unknown effects.
          maxItems: 1000
        reason:
          type: string
          description: Why it is done. An environment can require it.
          maxLength: 1000
        together:
          type: array
          items:
            type: string
            maxLength: 64
          description: The ids of the plans for the same job in other clusters. All start, or await one approval, or none does.
          maxItems: 24
      required:
        - planId
      description: The body of `POST /operations`.
      additionalProperties: false
    StatusTest:
      anyOf:
        - type: object
          properties:
            condition:
              type: string
            status:
              type: string
            reasons:
              type: array
              items:
                type: string
          required:
            - condition
        - type: object
          properties:
            field:
              type: string
              description: A dotted path below `status`, such as `phase`.
            values:
              type: array
              items:
                type: string
          required:
            - field
            - values
      description: Holds when a condition has a status, or a status field has one of some values.
    StepPurpose:
      type: string
      enum:
        - pause
        - retain
        - spare
        - reserve
        - unreserve
        - reattach
        - keep-secret
        - restore-secret
        - wake
        - nudge
        - roll
        - remove
        - recreate
        - teardown
        - unlock
        - destroy
        - wait
        - prove-deleted
      description: |-
        What a step is for.
        - `pause`: stops something that would create or revert things.
        - `retain`, `spare`: keep data, or take an object out of its parent's cascade.
        - `reserve`, `unreserve`, `reattach`: say which claim gets retained data next.
        - `keep-secret`, `restore-secret`: copy a Secret to where only the backend can read it, and put it back.
        - `wake`: sets a controller to work. A `nudge` only hurries one, and the plan can do without it.
        - `roll`: changes a workload's template, so that its pods are replaced.
        - `remove`, `recreate`, `teardown`: delete an object, create it again, run the teardown Job.
        - `unlock`: marks Helm's record of a revision as failed. The patch has the labels; the record's content, which holds credentials, is added as it is sent.
        - `destroy`: has storage erased.
        - `wait`, `prove-deleted`: only read. The second is the proof that a component is deleted.
    StepUndo:
      type: string
      enum:
        - none
        - restore
        - resume
        - recreate
        - purge
      description: |-
        What becomes of a step if the operation fails or is cancelled.
        - `restore`: what it overwrote is put back.
        - `resume`: the same, unless the operation fails in the middle of a removal, which resuming would reverse.
        - `recreate`: the object is created again from its copy.
        - `purge`: its Job is removed.
    Sufferer:
      type: object
      properties:
        state:
          $ref: '#/components/schemas/IncidentState'
        since:
          type: string
          description: When the trouble began. It never changes.
        endedAt:
          type: string
          description: 'When the trouble was over: the start of the settle time, where there is proof.'
          format: date-time
        ending:
          $ref: '#/components/schemas/IncidentEnding'
        silenced:
          type: boolean
          description: No notification is sent of it.
        entityRef:
          type: string
          description: Left out for objects that belong to no entity.
        owner:
          type: string
        cluster:
          type: string
        objects:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
        findingId:
          type: string
          description: The finding that explains it now.
        waitsFor:
          type: string
          description: The proof that is missing, while no finding explains it. Names stand between backticks.
        resolvesAt:
          type: string
          description: When it will be resolved, if it stays well.
          format: date-time
      required:
        - cluster
        - objects
        - silenced
        - since
        - state
      description: One component's share in an incident.
    TeamIncidentList:
      type: object
      properties:
        completeSince:
          type: string
          description: Set where the period has too many to read. Only those that are open, or ended from this time on, are counted.
        items:
          type: array
          items:
            $ref: '#/components/schemas/TeamIncidents'
      required:
        - items
      description: The answer of `GET /incidents/teams`, those with the most incidents first.
    TeamIncidents:
      type: object
      properties:
        owner:
          type: string
          description: Left out for components that have none.
        open:
          type: integer
        resolved:
          type: integer
        secondsToResolve:
          type: object
          properties:
            median:
              type: integer
            longest:
              type: integer
          required:
            - median
            - longest
          description: From the start until the team's last component was well, over the resolved ones.
        recurring:
          type: array
          items:
            type: object
            properties:
              code:
                type: string
              title:
                type: string
              cluster:
                type: string
              count:
                type: integer
              lastIncidentId:
                type: string
            required:
              - code
              - title
              - cluster
              - count
              - lastIncidentId
          description: The causes that opened more than one of them, the most frequent first.
      required:
        - open
        - resolved
        - recurring
      description: One team's incidents that were open in a period.
    TeardownAttempt:
      type: object
      properties:
        number:
          type: integer
        state:
          type: string
          enum:
            - running
            - failed
            - succeeded
            - unknown
            - template-missing
            - image-missing
            - not-starting
        detail:
          type: string
          description: Names stand between backticks.
        at:
          type: string
          format: date-time
        retryAt:
          type: string
          description: When the next attempt starts.
          format: date-time
      required:
        - number
        - state
        - detail
        - at
      description: One run of a teardown Job.
    TeardownStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: create
        teardown:
          type: object
          properties:
            template:
              $ref: '#/components/schemas/Ref'
            generation:
              type: integer
              description: The template that was confirmed. Another one is not run.
          required:
            - template
      required:
        - ref
        - teardown
        - verb
        - why
      description: Runs a Job from a CronJob's template until it is Complete. Each attempt is purged, however it ends.
    Trial:
      type: object
      properties:
        seconds:
          type: integer
        frozen:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: The GitOps objects that it holds still.
        checks:
          type: array
          items:
            $ref: '#/components/schemas/WaitStep'
          description: They prove that a component which is restored is up again.
        unwell:
          type: array
          items:
            $ref: '#/components/schemas/Ref'
          description: The workloads that were not healthy before it, and so have no check.
      required:
        - seconds
        - frozen
        - checks
        - unwell
      description: A time for which a component is only switched off.
    UnknownEffect:
      type: object
      properties:
        name:
          type: string
        message:
          type: string
        isDependent:
          type: boolean
          description: It stands for dependents, and not for something that runs.
      required:
        - name
        - message
      description: Something will run whose effect we cannot see. The user acknowledges it by `name`.
    VolumeFate:
      type: object
      properties:
        claim:
          $ref: '#/components/schemas/Ref'
        volume:
          $ref: '#/components/schemas/Ref'
        holder:
          $ref: '#/components/schemas/Ref'
          description: For data that is not on a volume, the object that stands for it.
        fate:
          type: string
          enum:
            - kept
            - destroyed
            - unknown
        size:
          type: string
          description: With its unit.
        secrets:
          type: array
          items:
            type: string
          description: The names of the Secrets that are kept with it, or come back with it.
        origin:
          type: string
          description: '`namespace/name` of the claim or other holder that it was retained from.'
        note:
          type: string
          description: A sentence, with names between backticks.
        mustRetain:
          type: boolean
          description: The plan depends on this volume having the reclaim policy Retain before anything is deleted.
      required:
        - fate
        - note
    WaitCondition:
      anyOf:
        - type: object
          properties:
            type:
              type: string
              const: sync-ended
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: hooks-ended
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: out-of-git
            parent:
              $ref: '#/components/schemas/Ref'
            refs:
              type: array
              items:
                $ref: '#/components/schemas/Ref'
          required:
            - type
            - parent
            - refs
        - type: object
          properties:
            type:
              type: string
              const: status
            tests:
              type: array
              items:
                $ref: '#/components/schemas/StatusTest'
            orGone:
              type: boolean
          required:
            - type
            - tests
            - orGone
        - type: object
          properties:
            type:
              type: string
              const: gone
            refs:
              type: array
              items:
                $ref: '#/components/schemas/Ref'
          required:
            - type
            - refs
        - type: object
          properties:
            type:
              type: string
              const: stays-gone
            refs:
              type: array
              items:
                $ref: '#/components/schemas/Ref'
            seconds:
              type: integer
          required:
            - type
            - refs
            - seconds
        - type: object
          properties:
            type:
              type: string
              const: replaced
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: not-removed
            data:
              $ref: '#/components/schemas/Ref'
          required:
            - type
            - data
        - type: object
          properties:
            type:
              type: string
              const: job-ended
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: switched-off
            selector:
              type: string
          required:
            - type
            - selector
        - type: object
          properties:
            type:
              type: string
              const: switched-on
            selector:
              type: string
          required:
            - type
            - selector
        - type: object
          properties:
            type:
              type: string
              const: trial
            seconds:
              type: integer
            refs:
              type: array
              items:
                $ref: '#/components/schemas/Ref'
          required:
            - type
            - seconds
            - refs
        - type: object
          properties:
            type:
              type: string
              const: bound
            claim:
              $ref: '#/components/schemas/Ref'
          required:
            - type
            - claim
        - type: object
          properties:
            type:
              type: string
              const: rolled-out
            selector:
              type: string
            from:
              $ref: '#/components/schemas/Ref'
            to:
              $ref: '#/components/schemas/Ref'
          required:
            - type
            - selector
        - type: object
          properties:
            type:
              type: string
              const: pod-replaced
            selector:
              type: string
            since:
              type: string
            newest:
              type: array
              items:
                type: string
          required:
            - type
            - selector
            - newest
        - type: object
          properties:
            type:
              type: string
              const: observed
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: reconciled
            token:
              type: string
          required:
            - type
            - token
        - type: object
          properties:
            type:
              type: string
              const: refreshed
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: synced
            lastSync:
              type: string
            ifDue:
              type: boolean
          required:
            - type
            - lastSync
        - type: object
          properties:
            type:
              type: string
              const: request-handled
            token:
              type: string
          required:
            - type
            - token
        - type: object
          properties:
            type:
              type: string
              const: release-settled
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: release-unlocked
          required:
            - type
        - type: object
          properties:
            type:
              type: string
              const: bound-again
            claim:
              $ref: '#/components/schemas/Ref'
            orNeverFreed:
              type: boolean
              description: The same claim will do, and so will none.
            seconds:
              type: integer
              description: For how long there has to be none.
          required:
            - type
            - claim
    WaitStep:
      type: object
      properties:
        purpose:
          $ref: '#/components/schemas/StepPurpose'
          description: Every new plan sets this, `irreversible` and `undo`.
        irreversible:
          type: boolean
        undo:
          $ref: '#/components/schemas/StepUndo'
        timeoutSeconds:
          type: integer
          description: 'Its deadline: for how long a wait waits, or errors in a row are put up with. Without one, cancelling is the way out.'
        phase:
          $ref: '#/components/schemas/PlanPhase'
          description: Set in a decommission.
        ref:
          $ref: '#/components/schemas/Ref'
        cluster:
          type: string
          description: That of its `ref`, where that is not the plan's own.
        why:
          type: string
          description: A sentence, with names between backticks.
        verb:
          type: string
          const: wait
        until:
          $ref: '#/components/schemas/WaitCondition'
        settleSeconds:
          type: integer
          description: The wait is done only once it has been so for this long, with no repair in between.
        reserves:
          type: boolean
          description: A claim may go meanwhile, so each volume is reserved the moment that it is free.
        notCancellable:
          type: string
          description: Why the operation cannot be cancelled from its first irreversible step until this wait has ended.
        ifCancelled:
          type: string
          description: What goes on if the operation is cancelled during this wait, as a sentence.
      required:
        - ref
        - until
        - verb
        - why
