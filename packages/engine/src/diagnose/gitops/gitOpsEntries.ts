import type { FindingEntry } from '../rule/FindingEntry';

export const gitOpsEntries: FindingEntry[] = [
  {
    code: 'kustomization.patch-test-failed',
    title: 'A patch’s test fails',
    meaning:
      'A JSON Patch `test` found another value, or nothing, at its path. The build fails and nothing is applied. The patch and its target are named if the patch is in `spec.patches`.',
    causes: [
      'A list in the base was reordered, or gained or lost an entry.',
      'The base renamed or dropped the field.',
    ],
    fix: 'Find where the value is now, and correct the path in the `test` and the operations after it. Keep the test.',
  },
  {
    code: 'kustomization.path-not-found',
    title: 'The path is not in the source',
    meaning: 'The source was fetched, and has no folder at `spec.path`.',
    causes: [
      'The folder was moved or renamed.',
      'The source follows another branch or tag, or ignores the folder.',
    ],
    fix: 'Correct the path or restore the folder. With `prune`, an empty folder deletes all that was applied.',
  },
  {
    code: 'kustomization.kind-missing',
    title: 'A kind has no CRD',
    meaning:
      'The dry run fails on a kind that the cluster does not serve, which stops the whole batch.',
    causes: [
      'An operator and its custom resources are in the same Kustomization.',
      'The CRD is not installed, or no longer serves that version.',
    ],
    fix: 'Put the operator in a Kustomization with `wait: true`, and its resources in another with `dependsOn`.',
  },
  {
    code: 'kustomization.build-failed',
    title: 'The manifests do not build',
    meaning:
      'Kustomize, decryption or variable substitution fails, so nothing is applied.',
    causes: [
      'A file is missing or is not valid YAML.',
      'A variable or decryption key is missing.',
    ],
    fix: 'Correct what the message names. `flux build kustomization` shows the same error.',
  },
  {
    code: 'kustomization.apply-failed',
    title: 'The cluster refuses an object',
    meaning: 'The manifests build, and applying them fails.',
    causes: [
      'An object is invalid, or changes an immutable field.',
      'A webhook refuses it, or the service account may not write it.',
    ],
    fix: 'Correct the object or the permission. Do not use `force` on anything that holds data.',
  },
  {
    code: 'kustomization.prune-failed',
    title: 'Pruning fails',
    meaning: 'An object that has left the source cannot be deleted.',
    causes: [
      'The service account may not delete it.',
      'A webhook refuses, or is down.',
    ],
    fix: 'Allow the deletion, or keep the object with `kustomize.toolkit.fluxcd.io/prune: disabled`.',
  },
  {
    code: 'kustomization.unhealthy',
    title: 'A health check fails',
    meaning:
      'Everything was applied, an object did not become ready in time, and that object has no finding of its own.',
    causes: [
      'The object is failing, or is of a kind that was not read.',
      'It needs longer than `spec.timeout`.',
    ],
    fix: 'Repair the object. Flux checks again by itself.',
  },
  {
    code: 'kustomization.timed-out',
    title: 'Reconciling past the timeout',
    meaning:
      'One attempt has run 5 minutes longer than `spec.timeout`, or than `spec.interval` if there is no timeout.',
    causes: ['kustomize-controller is down, or was killed during the attempt.'],
    fix: 'Bring the controller back. It starts a new attempt by itself.',
  },
  {
    code: 'kustomization.source-not-ready',
    title: 'The source does not deliver',
    meaning:
      'The Kustomization has waited more than 3 minutes for its source, and the source has no finding of its own.',
    causes: [
      'The source does not exist.',
      'It is suspended and was never fetched.',
    ],
    fix: 'Correct the reference, or resume the source.',
  },
  {
    code: 'kustomization.dependency-not-ready',
    title: 'A dependency will never be ready',
    meaning:
      'The dependencies form a cycle, one has been missing or suspended and unready for 5 minutes, or one that was not read has been awaited for 30. A dependency that fails gets the finding itself.',
    causes: [
      'A wrong name or namespace in `dependsOn`.',
      'A cycle.',
      'A suspended dependency.',
    ],
    fix: 'Correct `dependsOn`, or resume the dependency.',
  },
  {
    code: 'flux.not-picked-up',
    title: 'No Flux controller has looked at it',
    meaning:
      'A Kustomization or a source still has no status 10 minutes after it was created. All that wait for the same controller are one finding.',
    causes: [
      'The controller is not running.',
      'It does not watch that namespace or shard.',
    ],
    fix: 'Start the controller, or correct what it watches.',
  },
  {
    code: 'source.failed',
    title: 'A Flux source cannot be fetched',
    meaning:
      'A repository, bucket or chart is stalled, or has failed for 3 minutes. Charts, releases and Kustomizations that wait for it are part of this finding.',
    causes: [
      'Expired credentials.',
      'A wrong address, branch, tag, chart or version.',
      'A signature that does not verify.',
    ],
    fix: 'Correct the source or its Secret. What waits for it goes on by itself.',
  },
  {
    code: 'application.invalid',
    title: 'Argo CD rejects the Application',
    meaning: 'It has had an `InvalidSpecError` for 3 minutes.',
    causes: [
      'Its project or destination cluster does not exist.',
      'The project does not allow its source or destination.',
    ],
    fix: 'Correct the Application or its AppProject.',
  },
  {
    code: 'application.comparison-failed',
    title: 'Argo CD cannot work out what to deploy',
    meaning:
      'It has had a `ComparisonError` or `UnknownError` for 3 minutes. Applications that share an unreadable repository share one finding.',
    causes: [
      'The repository cannot be read.',
      'The path or revision does not exist, or the manifests do not render.',
    ],
    fix: 'Correct the credentials or the source, then refresh the Application.',
  },
  {
    code: 'application.sync-failed',
    title: 'A sync failed',
    meaning:
      'The last sync failed, and either the Application is not in sync or a hook failed.',
    causes: ['The cluster refused an object.', 'A hook failed.'],
    fix: 'Correct what failed and sync again. Auto-sync does not try the same commit twice.',
  },
  {
    code: 'application.sync-stuck',
    title: 'A sync does not finish',
    meaning:
      'A sync has run for 30 minutes, and what it waits for has no finding of its own.',
    causes: [
      'A hook does not end.',
      'An object of an earlier wave does not become healthy.',
      'It retries without limit.',
    ],
    fix: 'Repair what it waits for. If the fix is in Git, terminate the running sync.',
  },
  {
    code: 'application.awaiting-approval',
    title: 'Pruning awaits approval',
    meaning: 'A sync has stopped at a deliberate gate. This is information.',
    causes: ['An object to be pruned has the sync option `Prune=confirm`.'],
    fix: 'Check what would be removed, then confirm in Argo CD.',
  },
  {
    code: 'application.unhealthy',
    title: 'An Application is not healthy',
    meaning:
      'Argo CD has called it degraded for 5 minutes or progressing for 30, and no member has a finding of its own.',
    causes: [
      'A member is failing in another cluster, or is of a kind that was not read.',
      'An Ingress or load balancer never gets an address.',
    ],
    fix: 'Repair the member that Argo CD’s resource tree marks.',
  },
  {
    code: 'application.out-of-sync',
    title: 'Auto-sync does not bring it in sync',
    meaning:
      'It is out of sync with auto-sync on, and no sync has run for 15 minutes. If only pruning is left, this is information.',
    causes: [
      'A change in the cluster, with `selfHeal` off.',
      'A controller or webhook rewrites a field.',
      'A sync window is closed.',
    ],
    fix: 'Put the change into Git, list the field under `ignoreDifferences`, or sync by hand.',
  },
  {
    code: 'application-set.failed',
    title: 'An ApplicationSet fails',
    meaning:
      'It has not been able to generate or update its Applications for 5 minutes.',
    causes: [
      'A generator cannot reach its service.',
      'The template does not render, or gives an invalid Application.',
    ],
    fix: 'Repair the generator or template. Protect data first: an Application that drops out of the result is deleted with its resources.',
  },
  {
    code: 'application-set.data-at-risk',
    title: 'A generator’s slip would delete data',
    meaning:
      'A generated Application has volume claims that would be deleted with it. This is information.',
    causes: [
      'Generated Applications cascade by default, whatever `prune` says.',
    ],
    fix: 'Set `preserveResourcesOnDeletion` or the `create-update` policy, and `Delete=false` on the claims.',
  },
  {
    code: 'application-set.recreates',
    title: 'A deleted Application may come back',
    meaning:
      'An Application is being deleted while its ApplicationSet lives. This is information.',
    causes: ['It was deleted directly, and the generator still lists it.'],
    fix: 'Change the input of the generator.',
  },
  {
    code: 'zombie.workload',
    title: 'A workload outlived its parent',
    meaning:
      'It runs, and its Application, HelmRelease, Kustomization or parent custom resource has gone or reports that it is deleted. Objects younger than 5 minutes, removals with activity in the last 5, deliberate keeps and parents that may be in another cluster are left out.',
    causes: [
      'The Application had no resources finalizer.',
      'The Flux object was suspended, or did not prune.',
      'An operator did not clean up.',
    ],
    fix: 'Restore the parent, or delete what is left after setting its volumes to Retain.',
  },
  {
    code: 'zombie.application',
    title: 'An Application outlived its parent',
    meaning:
      'The custom resource, ApplicationSet or Application that made it has gone, and it still deploys.',
    causes: [
      'The parent was deleted without a cascade.',
      'The parent’s operator did not clean up.',
    ],
    fix: 'Restore the parent. Or set its volumes to Retain, add the resources finalizer and then delete the Application.',
  },
  {
    code: 'zombie.leftovers',
    title: 'Cluster-wide objects outlived their release',
    meaning:
      'Roles, webhooks or other cluster-scoped objects name a release, Kustomization or Application that has gone. CRDs, namespaces and volumes are left out.',
    causes: ['The namespace was deleted before the release was uninstalled.'],
    fix: 'Delete them by name. Next time delete the release first and the namespace last.',
  },
  {
    code: 'zombie.entity-gone',
    title: 'A workload outlived its catalog entity',
    meaning:
      'Its `backstage.io/kubernetes-id` belonged to an entity that has been missing from the catalog for longer than `departedAfter`, an hour by default.',
    causes: [
      'The entity was unregistered or renamed, and the deployment stayed.',
    ],
    fix: 'Register the entity again, relabel the workload, or remove it where it is deployed from.',
  },
  {
    code: 'custom-resource.degraded',
    title: 'A custom resource is degraded',
    meaning:
      'It is more than 5 minutes old, and its status names a failure or has said “not ready” for 5 minutes. What it owns has no finding that explains it. An earlier run with a successor is left out.',
    causes: [
      'Its spec is invalid.',
      'Its operator cannot reach, or may not use, what it manages.',
    ],
    fix: 'Correct what its status names. If the status is misread, state the kind’s own states in the config.',
  },
  {
    code: 'custom-resource.stuck',
    title: 'A custom resource does not become ready',
    meaning: 'Its `Ready` condition has been on its way for 2 hours.',
    causes: [
      'It waits for something that does not come.',
      'Its operator is down.',
    ],
    fix: 'Look at what it waits for, and at its operator.',
  },
];
