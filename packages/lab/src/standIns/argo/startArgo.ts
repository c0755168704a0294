import { kinds } from '../../kube/kinds';
import type { KubeObject } from '../../kube/types';
import { hasFinalizer, removeFinalizer } from '../runtime/finalizers';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import {
  argoAnnotation,
  argoNamespace,
  fieldManager,
  instanceName,
  resourcesFinalizer,
} from './conventions';
import { Destinations } from './Destinations';
import { settingsMaps } from './readSettings';
import { reconcileApplication } from './reconcileApplication';
import { Repository } from './Repository';
import { startApplicationSets } from './startApplicationSets';
import type { Application } from './types';

const openProjectSpec = {
  sourceRepos: ['*'],
  destinations: [{ server: '*', namespace: '*' }],
  clusterResourceWhitelist: [{ group: '*', kind: '*' }],
};

/** Plays Argo CD's application controller, over plain objects in the lab's "Git". */
export async function startArgo(context: StandInContext): Promise<void> {
  const { client, git } = context;
  await client.apply({ ...kinds.namespace, metadata: { name: argoNamespace } });
  await client.apply({
    ...kinds.appProject,
    metadata: { namespace: argoNamespace, name: 'default' },
    spec: openProjectSpec,
  });

  for (const name of settingsMaps) {
    const labels = { 'app.kubernetes.io/part-of': 'argocd' };
    await client.apply(
      {
        ...kinds.configMap,
        metadata: { namespace: argoNamespace, name, labels },
      },
      fieldManager,
    );
  }

  const installation = {
    client,
    repository: new Repository(git),
    destinations: new Destinations(context, wakeOwnerOf),
  };
  const applications = runController<Application>(context, {
    kind: kinds.application,
    wants: app => !isSkipped(app),
    reconcile: app => reconcileApplication(installation, app),
  });
  /** Needs no settings: a pass too many does no harm. */
  function wakeOwnerOf(object: KubeObject): void {
    const names = [
      argoAnnotation(object, 'tracking-id')?.split(':')[0],
      ...Object.values(object.metadata.labels ?? {}),
    ];
    applications.wake(app => names.includes(instanceName(app)));
  }
  git.onChange(() => applications.wake());
  for (const kind of [kinds.configMap, kinds.secret]) {
    context.informer(kind).onChange(({ metadata }) => {
      if (metadata.namespace === argoNamespace) applications.wake();
    });
  }

  startApplicationSets(context);

  const projects = runController<KubeObject>(context, {
    kind: kinds.appProject,
    wants: project =>
      !!project.metadata.deletionTimestamp &&
      hasFinalizer(project, resourcesFinalizer),
    reconcile: async project => {
      const apps = await client.list<Application>(kinds.application);
      if (!apps.some(app => app.spec.project === project.metadata.name))
        await removeFinalizer(client, project, resourcesFinalizer);
    },
  });
  context.informer(kinds.application).onChange(() => projects.wake());
  context
    .informer(kinds.appProject)
    .onChange(({ metadata }) =>
      applications.wake(app => app.spec.project === metadata.name),
    );
}

function isSkipped(app: Application): boolean {
  return /^(1|t|T|true|True|TRUE)$/.test(
    argoAnnotation(app, 'skip-reconcile') ?? '',
  );
}
