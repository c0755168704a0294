import { kinds } from '../../../kube/kinds';
import type { KubeObject } from '../../../kube/types';
import { deepMerge } from '../../../util/deepMerge';
import { waitFor } from '../../../util/waitFor';
import { isDefinition, placeObject } from '../../runtime/placeObject';
import type { StandInContext } from '../../runtime/StandInContext';
import { removeConditions, setCondition } from '../conditions';
import { NotReadyError } from '../NotReadyError';
import { parseDuration } from '../parseDuration';
import { lacksServiceAccount, runFluxController } from '../runFluxController';
import { onNewArtifact } from '../sources/onNewArtifact';
import type { Source } from '../types';
import { applyObjects } from './applyObjects';
import { applyPatches } from './applyPatches';
import { checkHealth } from './checkHealth';
import { ownerLabels, toEntry } from './inventory';
import { prune } from './prune';
import type { Kustomization } from './types';

/** Plays kustomize-controller, over plain objects in the lab's "Git". */
export function startKustomizations(context: StandInContext): void {
  const kustomizations = runFluxController<Kustomization>(context, {
    kind: kinds.kustomization,
    reconcile: kustomization => reconcile(context, kustomization),
    finalize: kustomization => finalize(context, kustomization),
  });
  onNewArtifact(context, kinds.gitRepository, ({ metadata: source }) =>
    kustomizations.wake(
      ({ metadata, spec: { sourceRef } }) =>
        sourceRef.name === source.name &&
        (sourceRef.namespace ?? metadata.namespace) === source.namespace,
    ),
  );
}

async function reconcile(
  context: StandInContext,
  kustomization: Kustomization,
): Promise<void> {
  const { client } = context;
  const { metadata, spec, status } = kustomization;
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
  status.lastAttemptedRevision = revision;

  const objects = await build(context, kustomization);
  await applyObjects(client, objects.filter(isDefinition));
  await applyObjects(
    client,
    objects.filter(object => !isDefinition(object)),
  );

  const entries = objects.map(toEntry);
  const stale =
    status.inventory?.entries.filter(
      old => !entries.some(({ id }) => id === old.id),
    ) ?? [];
  if (spec.prune) await prune(client, kustomization, stale);
  status.inventory = { entries };
  await checkHealth(client, kustomization, revision);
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

async function build(
  { client, git }: StandInContext,
  kustomization: Kustomization,
): Promise<KubeObject[]> {
  const {
    path = '.',
    targetNamespace,
    commonMetadata = {},
    patches = [],
  } = kustomization.spec;
  const objects = git.read(path);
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
        client,
        deepMerge(object, { metadata }),
        targetNamespace ?? object.metadata.namespace,
      ),
    ),
  );
}

async function finalize(
  { client }: StandInContext,
  kustomization: Kustomization,
): Promise<void> {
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
  const deleted = await prune(
    client,
    kustomization,
    status.inventory?.entries ?? [],
  );
  if (policy !== 'WaitForTermination') return;
  const areGone = async () =>
    !(await Promise.all(deleted.map(ref => client.get(ref)))).some(Boolean);
  // At the timeout Flux gives up, and lets the Kustomization go all the same.
  await waitFor(
    'termination',
    areGone,
    parseDuration(spec.timeout ?? spec.interval ?? '10m'),
  ).catch(() => {});
}
