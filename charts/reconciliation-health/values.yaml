# The chart makes service accounts, roles and bindings, and runs nothing.
# "Stolen" says what someone could do with the account's token, where the grant applies.
# A grant is false, true (in the account's namespaces), or a list of namespaces of its own.

# The service account `reader`, for scans. It can write nothing.
reader:
  # Stolen: read ConfigMaps, and the specs of workloads and GitOps objects, with any password that is written into one.
  enabled: true
  # Empty means the whole cluster. Nodes, volumes and other kinds outside of namespaces are read either way.
  namespaces: []
  # Shows plain Helm releases.
  # Stolen: read every Secret. RBAC cannot limit a rule to Helm's.
  helmRecords: false
  # Shows pods' logs, and lets log alerts work.
  # Stolen: read every pod's log, unredacted.
  logs: false
  # Your own kinds. Set `clusterWide: true` for one that is in no namespace.
  #   - { group: example.com, resources: [widgets] }
  extraKinds: []
  # Further accounts that get all of the reader's grants, such as the Kubernetes plugin's. Whoever may use that
  # plugin's proxy gets them too: with `helmRecords`, that is every Secret.
  #   - { kind: ServiceAccount, name: backstage, namespace: backstage }
  extraSubjects: []

# The service account `actor`, which exists once an action is granted. Never give its token to the Kubernetes plugin.
#
# With any action, a stolen token can read namespaces, volumes and the specs of GitOps objects in the whole cluster.
# "Run code" means as any service account of the namespace, and so with its Secrets, its volumes and those accounts'
# rights. In the whole cluster, that is an administrator's power.
# "Patch volumes" always means in the whole cluster: have a disk erased once its claim goes, or bind a released one
# to a claim of the thief's.
actor:
  # Where `true` applies. Empty means the whole cluster.
  namespaces: []
  actions:
    # Stolen: run code by patching a workload, evict pods, read logs.
    restart: false
    # Stolen: the same as restart, and read ConfigMaps.
    rollback: false
    # Stolen: evict pods within their disruption budgets, read logs and workloads' specs, list nodes.
    delete-pod: false
    # Stolen: read every Secret and log, delete Jobs, patch volumes.
    purge-job: false
    # Stolen: run code by creating a Job, read every Secret and log, delete Jobs, patch volumes.
    rerun-job: false
    # Stolen: read every Secret and log, delete pods, patch volumes.
    release-claim: false
    # Stolen: have Flux or Argo CD deploy anything with their own rights, which are often an administrator's in
    # every cluster that they manage. Read every Secret, patch volumes.
    reconcile: false
    # Stolen: the same as reconcile, and run code by patching a Deployment or a CronJob.
    resume: false
    # Stolen: have Flux install any chart with its own rights, read every Secret, patch volumes.
    retry-release: false
    # Stolen: the same as retry-release, delete releases, and create and change Secrets.
    uninstall-release: false
    # Stolen: read and change every Secret, which includes what Helm applies in a rollback.
    unlock-release: false
    # Stolen: run code, have Flux or Argo CD deploy anything, read and change every Secret, delete workloads, claims
    # and roles, patch volumes. In the whole cluster, also change or delete CRDs and webhooks. Treat it as an administrator.
    decommission: false
    # Stolen: the same as decommission. In the whole cluster, also delete namespaces.
    finalize: false
    # Stolen: read every Secret, get any service account's token by creating a Secret, create claims, patch volumes.
    reattach-data: false
    # Stolen: patch volumes.
    purge-data: false
  # Lets restart, rollback and delete-pod retain the volume of a claim that goes with its pod. True or false.
  # Stolen: patch volumes.
  retainVolumes: false
  # Lets rollback pause Flux or Argo CD. It has to apply in the workload's namespace and in its GitOps object's.
  # Stolen: have Flux or Argo CD deploy anything, read every Secret.
  pauseForRollback: false
  # Your own kinds, in the same form as the reader's. Each granted action may read them, those that keep or destroy
  # data may patch them, and decommission and finalize may delete them.
  # Stolen: whatever their operators do when told.
  extraKinds: []
  # In place of extraKinds: list, patch and delete every kind, roles and bindings included.
  # Stolen: all that an administrator can do.
  anyKind: false
