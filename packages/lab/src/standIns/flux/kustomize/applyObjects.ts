import type { KubeClient } from '../../../kube/KubeClient';
import { ignoreStatus } from '../../../kube/KubeError';
import { refOf } from '../../../kube/refOf';
import type { KubeObject } from '../../../kube/types';
import { deepMerge } from '../../../util/deepMerge';
import { messageOf } from '../../../util/messageOf';
import { labelOf } from '../labelOf';
import { NotReadyError } from '../NotReadyError';
import { hasSetting, isIgnored } from './settings';

const fieldManager = 'kustomize-controller';

interface ManagedFields {
  manager: string;
  subresource?: string;
  fieldsV1: object;
}

/** Applies all of the objects, or none if a dry run of one fails. */
export async function applyObjects(
  client: KubeClient,
  objects: KubeObject[],
): Promise<void> {
  const pending = [];
  for (const object of objects) {
    // The dry run reports a missing right.
    const live = await client.get(refOf(object)).catch(ignoreStatus(403));
    if (
      isIgnored(object) ||
      isIgnored(live) ||
      (live && hasSetting(object, 'ssa', 'ifnotpresent'))
    )
      continue;
    await client.apply(object, fieldManager, { dryRun: true }).catch(error => {
      throw new NotReadyError(
        'ReconciliationFailed',
        `${labelOf(refOf(object))} dry-run failed: ${messageOf(error)}`,
      );
    });
    pending.push({ object, live });
  }
  for (const { object, live } of pending) {
    if (live) await takeOverKubectlFields(client, live);
    await client.apply(object, fieldManager);
  }
}

/** Makes the next apply remove what was added with kubectl. Other managers' fields persist. */
async function takeOverKubectlFields(
  client: KubeClient,
  live: KubeObject,
): Promise<void> {
  const { managedFields = [], resourceVersion } = live.metadata as {
    managedFields?: ManagedFields[];
    resourceVersion?: string;
  };
  const isForeign = ({ manager, subresource }: ManagedFields) =>
    !subresource && /^(kubectl|before-first-apply)/.test(manager);
  if (!managedFields.some(isForeign)) return;
  const taken = managedFields.filter(
    entry => isForeign(entry) || entry.manager === fieldManager,
  );
  const merged = {
    ...taken[0],
    manager: fieldManager,
    operation: 'Apply',
    fieldsV1: taken.map(entry => entry.fieldsV1).reduce(deepMerge),
  };
  const others = managedFields.filter(entry => !taken.includes(entry));
  await client.patch(refOf(live), {
    metadata: { resourceVersion, managedFields: [merged, ...others] },
  });
}
