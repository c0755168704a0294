import { kinds } from '../../kube/kinds';
import { addFinalizer, removeFinalizer } from '../runtime/finalizers';
import { controlledBy } from '../runtime/ownership';
import type { StandInContext } from '../runtime/StandInContext';
import { bindStore, boundStore, destroyStore, unbindStore } from './dataStores';
import { type DataBox, fieldManager } from './types';

const finalizer = 'lab.reconciliation-health.dev/data-box';

export async function reconcileDataBox(
  context: StandInContext,
  box: DataBox,
): Promise<void> {
  const { client } = context;
  const { metadata, spec, status } = box;
  const address = {
    namespace: metadata.namespace,
    name: `${metadata.name}-address`,
  };
  const report = (news: DataBox['status']) =>
    client.saveStatus({
      ...box,
      status: { ...status, ...news, observedGeneration: metadata.generation },
    });
  const bound = await boundStore(context, box);

  if (
    metadata.deletionTimestamp ||
    spec?.deleting ||
    status?.phase === 'Deleted'
  ) {
    if (bound)
      await (spec?.retain ? unbindStore : destroyStore)(context, bound);
    await client.delete({ ...kinds.configMap, ...address });
    return metadata.deletionTimestamp
      ? removeFinalizer(client, box, finalizer)
      : report({ phase: 'Deleted' });
  }
  if (!bound && status?.store) return report({ phase: 'Lost' });

  await addFinalizer(client, box, finalizer);
  const store = (bound ?? (await bindStore(context, box))).metadata.name;
  await client.apply(
    {
      ...kinds.configMap,
      metadata: { ...address, ownerReferences: controlledBy(box) },
      data: { store },
    },
    fieldManager,
  );
  return report({ phase: 'Active', store });
}
