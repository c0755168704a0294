import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import {
  argoNamespace,
  localServer,
  resourcesFinalizer,
} from '../argo/conventions';
import {
  addFinalizer,
  hasFinalizer,
  removeFinalizer,
} from '../runtime/finalizers';
import { controlledBy, isOwnedBy } from '../runtime/ownership';
import type { StandInContext } from '../runtime/StandInContext';
import { type DataBox, fieldManager, type PlatformApp } from './types';

const finalizer = 'lab.reconciliation-health.dev/platform-app';
const ownersAnnotation = 'reconciliation-health/owners';

export async function reconcilePlatformApp(
  context: StandInContext,
  app: PlatformApp,
): Promise<void> {
  const { client } = context;
  if (app.metadata.deletionTimestamp) return finalize(client, app);
  await addFinalizer(client, app, finalizer);
  const phase = app.spec?.deleting
    ? await windDown(client, app)
    : await deploy(context, app);
  return client.saveStatus({
    ...app,
    status: { observedGeneration: app.metadata.generation, phase },
  });
}

async function deploy(
  { client, git }: StandInContext,
  app: PlatformApp,
): Promise<'Active'> {
  const { name, namespace: home, annotations } = app.metadata;
  const {
    path = name,
    namespace = home ?? '',
    dataBoxes = [],
  } = app.spec ?? {};
  const labels = Object.fromEntries(
    Object.entries(app.metadata.labels ?? {}).filter(([key]) =>
      key.startsWith('backstage.io/'),
    ),
  );
  const owners = annotations?.[ownersAnnotation];
  const consent: Record<string, string> = owners
    ? { [ownersAnnotation]: owners }
    : {};
  const apply = (object: Parameters<KubeClient['apply']>[0]) =>
    client.apply(object, fieldManager);

  // An existing namespace keeps the owners that it has.
  if (!(await client.get({ ...kinds.namespace, name: namespace })))
    await apply({
      ...kinds.namespace,
      metadata: { name: namespace, labels, annotations: consent },
    });
  for (const box of dataBoxes) {
    await apply({
      ...kinds.dataBox,
      metadata: {
        namespace: home,
        name: box,
        labels,
        ownerReferences: controlledBy(app),
      },
      spec: {},
    });
  }

  const destination = { server: localServer, namespace };
  const metadata = {
    name,
    namespace: argoNamespace,
    labels,
    annotations: { [finalizer]: `${home}/${name}`, ...consent },
    finalizers: [resourcesFinalizer],
  };
  await apply({
    ...kinds.appProject,
    metadata,
    spec: { sourceRepos: [git.url], destinations: [destination] },
  });
  await apply({
    ...kinds.application,
    metadata,
    spec: {
      project: name,
      source: { repoURL: git.url, path, targetRevision: 'main' },
      destination,
      syncPolicy: { automated: { prune: true, selfHeal: true } },
    },
  });
  return 'Active';
}

/** Marks no box itself and leaves the Application, because the data behind both may not have been retained yet. */
async function windDown(
  client: KubeClient,
  app: PlatformApp,
): Promise<'Deleting' | 'Deleted'> {
  const inNamespace = await client.list<DataBox>({
    ...kinds.dataBox,
    namespace: app.metadata.namespace,
  });
  const boxes = inNamespace.filter(box => isOwnedBy(box, app));
  if (boxes.every(box => box.status?.phase === 'Deleted'))
    await Promise.all(boxes.map(box => client.delete(refOf(box))));
  return boxes.length === 0 ? 'Deleted' : 'Deleting';
}

/** Asks for the Application's deletion and does not wait for it. That flaw is what makes a zombie. */
async function finalize(client: KubeClient, app: PlatformApp): Promise<void> {
  if (!hasFinalizer(app, finalizer)) return;
  await client.delete({
    ...kinds.application,
    namespace: argoNamespace,
    name: app.metadata.name,
  });
  await removeFinalizer(client, app, finalizer);
}
