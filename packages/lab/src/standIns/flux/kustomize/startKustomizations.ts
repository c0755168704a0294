import type { KubeClient } from '../../../kube/KubeClient';
import { kinds } from '../../../kube/kinds';
import type { KubeObject } from '../../../kube/types';
import { deepMerge } from '../../../util/deepMerge';
import { waitFor } from '../../../util/waitFor';
import { isDefinition, placeObject } from '../../runtime/placeObject';
import { recordWarning } from '../../runtime/recordWarning';
import type { StandInContext } from '../../runtime/StandInContext';
import { getCondition, removeConditions, setCondition } from '../conditions';
import { destinationOf, lacksServiceAccount } from '../destinationOf';
import { toEntry } from '../inventoryEntries';
import { NotReadyError } from '../NotReadyError';
import { parseDuration } from '../../../util/parseDuration';
import { runFluxController } from '../runFluxController';
import { onNewArtifact } from '../sources/onNewArtifact';
import type { Source } from '../types';
import { applyObjects } from './applyObjects';
import { applyPatches } from './applyPatches';
import { checkHealth } from './checkHealth';
import { inApplyOrder } from './inApplyOrder';
import { prune } from './prune';
import { recordAttempt } from './recordAttempt';
import { ownerLabels } from './settings';
import type { Kustomization } from './types';

/** Plays kustomize-controller, over plain objects in the lab's "Git". */
export function startKustomizations(context: StandInContext): void {
  const kustomizations = runFluxController<Kustomization>(context, {
    kind: kinds.kustomization,
    reconcile: kustomization => reconcile(context, kustomization),
    finalize: kustomization => finalize(context, kustomization),
    retryInterval: ({ spec }) => spec.retryInterval ?? spec.interval,
  });
  onNewArtifact(context, kinds.gitRepository, ({ metadata: source }) =>
    kustomizations.wake(
      ({ metadata, spec: { sourceRef } }) =>
        sourceRef.name === source.name &&
        (sourceRef.namespace ?? metadata.namespace) === source.namespace,
    ),
  );
}

async function revisionOf(
  client: KubeClient,
  { metadata, spec }: Kustomization,
): Promise<string> {
  const source = await client.get<Source>({
    ...kinds.gitRepository,
    namespace: metadata.namespace,
    ...spec.sourceRef,
  });
  if (!source)
    throw new NotReadyError(
      'ArtifactFailed',
      `${spec.sourceRef.kind} "${spec.sourceRef.name}" not found`,
    );
  const revision = source.status?.artifact?.revision;
  if (!revision)
    throw new NotReadyError(
      'ArtifactFailed',
      'Source artifact not found, retrying in 30s',
    );
  return revision;
}

async function reconcile(
  context: StandInContext,
  kustomization: Kustomization,
): Promise<void> {
  const { client } = context;
  const { metadata, status } = kustomization;
  const revision = await revisionOf(client, kustomization);

  // Each attempt hides the last one's result, a failure included, until it has its own.
  status.lastAttemptedRevision = revision;
  setCondition(
    kustomization,
    'Ready',
    'Unknown',
    'Progressing',
    'Reconciliation in progress',
  );
  setCondition(
    kustomization,
    'Reconciling',
    'True',
    'Progressing',
    `Building manifests for revision ${revision}`,
  );
  await client.saveStatus(kustomization);

  const destination = await destinationOf(
    context,
    kustomization,
    'ReconciliationFailed',
  );
  const objects = await build(context, destination, kustomization, revision);
  await recordAttempt(kustomization, { objects, revision }, async () => {
    await applyAndPrune(destination, kustomization, objects);
    await checkHealth(client, destination, kustomization, revision);
  });
  status.lastAppliedRevision = revision;
  status.observedGeneration = metadata.generation;
  removeConditions(kustomization, 'Reconciling');
  setCondition(
    kustomization,
    'Ready',
    'True',
    'ReconciliationSucceeded',
    `Applied revision: ${revision}`,
  );
}

async function applyAndPrune(
  destination: KubeClient,
  kustomization: Kustomization,
  objects: KubeObject[],
): Promise<void> {
  const { spec, status } = kustomization;
  const sorted = inApplyOrder(objects);
  await applyObjects(destination, sorted.filter(isDefinition));
  await applyObjects(
    destination,
    sorted.filter(object => !isDefinition(object)),
  );

  const entries = objects.map(toEntry);
  const stale =
    status.inventory?.entries.filter(
      old => !entries.some(({ id }) => id === old.id),
    ) ?? [];
  const { survivors, error } = await prune(
    destination,
    kustomization,
    spec.prune ? stale : [],
  );
  status.inventory = { entries: [...entries, ...survivors] };
  if (error) throw new NotReadyError('PruneFailed', error);
}

async function build(
  { git }: StandInContext,
  destination: KubeClient,
  kustomization: Kustomization,
  revision: string,
): Promise<KubeObject[]> {
  const {
    path = '.',
    targetNamespace,
    commonMetadata = {},
    patches = [],
  } = kustomization.spec;
  // Git may be ahead of the artifact, and what is applied must be the revision that is recorded.
  const objects = git.read(path, revision.split('sha1:')[1]);
  if (!objects) {
    throw new NotReadyError(
      'ArtifactFailed',
      `kustomization path not found: stat ${path}: no such file or directory`,
    );
  }
  const metadata = deepMerge(commonMetadata, {
    labels: ownerLabels(kustomization),
  });
  return Promise.all(
    applyPatches(objects, patches).map(object =>
      placeObject(
        destination,
        deepMerge(object, { metadata }),
        targetNamespace ?? object.metadata.namespace,
      ),
    ),
  );
}

async function finalize(
  context: StandInContext,
  kustomization: Kustomization,
): Promise<void> {
  const { client } = context;
  const { spec, status } = kustomization;
  const policy = spec.deletionPolicy ?? 'MirrorPrune';
  const orphans =
    policy === 'Orphan' || (policy === 'MirrorPrune' && !spec.prune);
  if (
    orphans ||
    spec.suspend ||
    (await lacksServiceAccount(client, kustomization))
  )
    return;
  const entries = status.inventory?.entries ?? [];
  if (entries.length === 0) return;
  // A failure here is retried without end, and leaves the conditions as they were.
  const destination = await destinationOf(context, kustomization);
  const { deleted, error } = await prune(destination, kustomization, entries);
  if (error) {
    await recordWarning(client, kustomization, {
      component: 'kustomize-controller',
      reason: getCondition(kustomization, 'Ready')?.reason ?? 'error',
      message: 'pruning for deleted resource failed',
    });
    throw new Error(error);
  }
  if (policy !== 'WaitForTermination') return;
  const areGone = async () =>
    !(await Promise.all(deleted.map(ref => destination.get(ref)))).some(
      Boolean,
    );
  // At the timeout Flux gives up, and lets the Kustomization go all the same.
  await waitFor(
    'termination',
    areGone,
    parseDuration(spec.timeout ?? spec.interval ?? '10m'),
  ).catch(() => {});
}
