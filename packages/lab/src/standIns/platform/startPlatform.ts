import { kinds } from '../../kube/kinds';
import { argoNamespace } from '../argo/conventions';
import { isOwnedBy } from '../runtime/ownership';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import { reconcileStore } from './dataStores';
import { reconcileDataBox } from './reconcileDataBox';
import { reconcilePlatformApp } from './reconcilePlatformApp';
import type { DataBox, DataStore, PlatformApp } from './types';

/** A sample operator, whose kinds cooperate in their own deletion. */
export async function startPlatform(context: StandInContext): Promise<void> {
  const apps = runController<PlatformApp>(context, {
    kind: kinds.platformApp,
    trigger: ({ metadata }) => [
      metadata.generation,
      metadata.labels,
      metadata.annotations,
    ],
    reconcile: app => reconcilePlatformApp(context, app),
  });
  runController<DataBox>(context, {
    kind: kinds.dataBox,
    trigger: ({ metadata }) => metadata.generation,
    reconcile: box => reconcileDataBox(context, box),
  });
  runController<DataStore>(context, {
    kind: kinds.dataStore,
    reconcile: store => reconcileStore(context, store),
  });
  context
    .informer(kinds.dataBox)
    .onChange(box => apps.wake(app => isOwnedBy(box, app)));
  context
    .informer(kinds.application)
    .onChange(({ metadata: { namespace, name } }) =>
      apps.wake(
        app => namespace === argoNamespace && app.metadata.name === name,
      ),
    );
}
