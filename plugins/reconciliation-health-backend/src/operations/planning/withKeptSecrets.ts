import { isDataAction } from 'backstage-plugin-reconciliation-health-common';
import { KeptSecretStore } from '../../database/KeptSecretStore';
import { Admitted } from './Admission';
import { ReadServices } from './readClusters';

/** Tells the request of an action on retained data which Secrets are kept with its target. */
export async function withKeptSecrets(
  { actionClusters, db, settings }: ReadServices,
  admitted: Admitted,
): Promise<Admitted> {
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
  const uid =
    kind &&
    (
      await client.get({
        group: kind.group,
        kind: kind.kind,
        name: target.name,
      })
    )?.metadata.uid;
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
