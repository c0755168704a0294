# The example Backstage. `./yarnw start` adds the port and the cluster to this, and for the lab turns actions on.
app:
  title: Reconciliation Health
  baseUrl: http://localhost:3000
  listen:
    host: 127.0.0.1
  disableStaticFallbackCache: true
  extensions:
    - page:catalog:
        config:
          path: /

organization:
  name: Lab

backend:
  baseUrl: http://localhost:3000
  listen:
    host: 127.0.0.1
    port: 3000
  csp:
    connect-src: ["'self'", 'ws://localhost:*']
    # The app is served over plain HTTP, on loopback.
    upgrade-insecure-requests: false
  actions:
    pluginSources: [reconciliation-health]
  database:
    client: better-sqlite3
    connection: ':memory:'

auth:
  providers:
    guest:
      userEntityRef: user:default/guest
      ownershipEntityRefs: [user:default/guest, group:default/team-a]
      # Anyone who can reach the port can sign in, which is why it is bound to loopback.
      dangerouslyAllowOutsideDevelopment: true
    # A second user, who approves. Anyone can sign in as them too.
    approver: {}

permission:
  enabled: true

catalog:
  readonly: true
  rules:
    - allow: [Component, System, Group, User, Location, Template]
  # Relative to packages/backend.
  locations:
    - type: file
      target: ../../examples/org.yaml
    - type: file
      target: ../../examples/entities.yaml
    - type: file
      target: ../../examples/templates/decommission.yaml

kubernetes:
  serviceLocatorMethod:
    type: multiTenant
  clusterLocatorMethods: []

reconciliationHealth:
  scaffolder:
    allowedTemplates:
      - file:../../examples/templates/decommission.yaml
  schedule:
    frequency: { seconds: 10 }
    timeout: { minutes: 1 }
  # Sooner than is wise in production, so that a visitor sees them.
  notifications:
    settleAfter: { seconds: 4 }
  links:
    - title: Kubernetes docs
      url: https://kubernetes.io/search/?q={kind}
      kinds: [Deployment, StatefulSet]
  # The lab's sample operator.
  kinds:
    - group: lab.reconciliation-health.dev
      kind: PlatformApp
      healthy: [{ field: phase, values: [Active] }]
      progressing: [{ field: phase, values: [Deleting] }]
      deleted: [{ field: phase, values: [Deleted] }]
      cooperative:
        markDeleting: [{ op: add, path: /spec/deleting, value: true }]
        holdsData: false
    - group: lab.reconciliation-health.dev
      kind: DataBox
      healthy: [{ field: phase, values: [Active] }]
      failed: [{ field: phase, values: [Lost] }]
      deleted: [{ field: phase, values: [Deleted] }]
      cooperative:
        markDeleting: [{ op: add, path: /spec/deleting, value: true }]
        holdsData: true
        data:
          retain: [{ op: add, path: /spec/retain, value: true }]
          record:
            group: lab.reconciliation-health.dev
            kind: DataStore
            nameField: store
            holderUidPath: /spec/boxUid
            sizeField: sizeBytes
            unbound: [{ field: phase, values: [Unbound] }]
            reserve:
              - op: add
                path: /spec/reservedFor
                value: { namespace: '{{namespace}}', name: '{{name}}' }
            unreserve: [{ op: remove, path: /spec/reservedFor }]
            purge: [{ op: add, path: /spec/purge, value: true }]
    - group: lab.reconciliation-health.dev
      kind: DataStore
      healthy: [{ field: phase, values: [Bound, Unbound] }]
