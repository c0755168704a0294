import { kinds } from '../../kube/kinds';
import type { Kind, KubeObject } from '../../kube/types';
import { hasFinalizer, removeFinalizer } from '../runtime/finalizers';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import {
  argoAnnotation,
  argoNamespace,
  instanceName,
  resourcesFinalizer,
} from './conventions';
import { reconcileApplication } from './reconcileApplication';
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

  const followed = new Set<unknown>();
  const applications = runController<Application>(context, {
    kind: kinds.application,
    wants: app => argoAnnotation(app, 'skip-reconcile') !== 'true',
    reconcile: app => reconcileApplication(context, app, follow),
  });
  function follow(kind: Kind): void {
    const informer = context.informer(kind);
    if (followed.has(informer)) return;
    followed.add(informer);
    informer.onChange(object => {
      const instance = argoAnnotation(object, 'tracking-id')?.split(':')[0];
      if (instance) applications.wake(app => instanceName(app) === instance);
    });
  }
  git.onChange(() => applications.wake());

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
