import { kinds } from '../../kube/kinds';
import type { KubeObject } from '../../kube/types';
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
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';

type PlatformApp = KubeObject<{ path?: string }>;

const finalizer = 'lab.reconciliation-health.dev/platform-app';
const ownersAnnotation = 'reconciliation-health/owners';

/** A sample operator: it turns each PlatformApp into an Argo CD project and Application of the same name. */
export async function startPlatform(context: StandInContext): Promise<void> {
  runController<PlatformApp>(context, {
    kind: kinds.platformApp,
    trigger: ({ metadata }) => [
      metadata.generation,
      metadata.labels,
      metadata.annotations,
    ],
    reconcile: app =>
      app.metadata.deletionTimestamp
        ? finalize(context, app)
        : deploy(context, app),
  });
}

async function deploy(
  { client, git }: StandInContext,
  app: PlatformApp,
): Promise<void> {
  const { name, namespace, labels, annotations, generation } = app.metadata;
  const owners = annotations?.[ownersAnnotation];
  const destination = { server: localServer, namespace };
  const metadata = {
    name,
    namespace: argoNamespace,
    labels: Object.fromEntries(
      Object.entries(labels ?? {}).filter(([key]) =>
        key.startsWith('backstage.io/'),
      ),
    ),
    annotations: {
      [finalizer]: `${namespace}/${name}`,
      ...(owners && { [ownersAnnotation]: owners }),
    },
    finalizers: [resourcesFinalizer],
  };
  await addFinalizer(client, app, finalizer);
  await client.apply(
    {
      ...kinds.appProject,
      metadata,
      spec: { sourceRepos: [git.url], destinations: [destination] },
    },
    'platform-operator',
  );
  await client.apply(
    {
      ...kinds.application,
      metadata,
      spec: {
        project: name,
        source: {
          repoURL: git.url,
          path: app.spec?.path ?? name,
          targetRevision: 'main',
        },
        destination,
        syncPolicy: { automated: { prune: true, selfHeal: true } },
      },
    },
    'platform-operator',
  );
  await client.saveStatus({
    ...app,
    status: { observedGeneration: generation, phase: 'Active' },
  });
}

/** Asks for the Application's deletion and does not wait for it. That flaw is what makes a zombie. */
async function finalize(
  { client }: StandInContext,
  app: PlatformApp,
): Promise<void> {
  if (!hasFinalizer(app, finalizer)) return;
  await client.delete({
    ...kinds.application,
    namespace: argoNamespace,
    name: app.metadata.name,
  });
  await removeFinalizer(client, app, finalizer);
}
