import { isDataAction } from 'backstage-plugin-reconciliation-health-common';
import { ClusterRequestError } from 'backstage-plugin-reconciliation-health-node';
import type { PlanNote } from 'reconciliation-health-engine';
import { KeptSecretStore } from '../../database/KeptSecretStore';
import { Admitted } from './Admission';
import { ReadServices } from './readClusters';

/** Tells the request of an action on retained data which Secrets are kept with its target. `blockers` says where that may not be looked up. */
export async function withKeptSecrets(
  { actionClusters, db, settings }: ReadServices,
  admitted: Admitted,
): Promise<Admitted & { blockers?: PlanNote[] }> {
  const {
    asked: { action, cluster, target },
    request,
  } = admitted;
  if (!isDataAction(action) || !target) return admitted;

  const records = settings.conventions.flatMap(
    ({ cooperative }) => cooperative?.data?.record ?? [],
  );
  const kind = [{ group: '', kind: 'PersistentVolume' }, ...records].find(
    one => one.kind.toLowerCase() === target.kind.toLowerCase(),
  );
  const { client } = await actionClusters.get(cluster);
  let uid: string | undefined;
  try {
    const ref = kind && {
      group: kind.group,
      kind: kind.kind,
      name: target.name,
    };
    uid = ref && (await client.get(ref))?.metadata.uid;
  } catch (error) {
    if (!(error instanceof ClusterRequestError) || error.status !== 403)
      throw error;
    const message = `The plan needs \`${target.name}\`. ${error.message}`;
    return { ...admitted, blockers: [{ code: 'incomplete-read', message }] };
  }
  if (!uid) return admitted;

  const kept = await new KeptSecretStore(db).keptWith({ cluster, uid });
  const keptSecrets = [...new Set(kept.map(({ name }) => name))]
    .sort()
    .map(name => {
      const copies = kept.filter(one => one.name === name);
      return {
        name,
        isHook: copies[0].isHook,
        owners: [...new Set(copies.flatMap(({ owners }) => owners))],
      };
    });
  return {
    ...admitted,
    request: {
      ...request,
      target: { ...target, uid: target.uid ?? uid },
      keptSecrets,
    },
  };
}
