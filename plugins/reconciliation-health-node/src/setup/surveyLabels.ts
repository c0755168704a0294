import { ID_LABEL, type LabelSurvey } from 'reconciliation-health-engine';
import { listCollection } from '../read/listCollection';
import { ObjectQuota } from '../read/ObjectQuota';
import type { Greeting } from './greet';

const maxObjects = 50_000;

/** What stands at the top of a component. Pods are many, so they get the time and the quota that is left. */
const rounds = [
  [
    ['argoproj.io', 'Application'],
    ['kustomize.toolkit.fluxcd.io', 'Kustomization'],
    ['helm.toolkit.fluxcd.io', 'HelmRelease'],
    ['apps', 'Deployment'],
    ['apps', 'StatefulSet'],
    ['apps', 'DaemonSet'],
    ['', 'ReplicationController'],
    ['argoproj.io', 'Rollout'],
    ['batch', 'CronJob'],
    ['batch', 'Job'],
    ['', 'Service'],
  ],
  [['', 'Pod']],
];

/** Which entities the cluster's objects are labelled for. Only metadata is read. */
export async function surveyLabels(
  { connection, discovery }: Greeting,
  namespaces: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<LabelSurvey> {
  const quota = new ObjectQuota(maxObjects);
  const ids = new Map<string, LabelSurvey['ids'][number]>();
  const unlisted: string[] = [];
  let listed = 0;

  async function list([group, kind]: string[]) {
    const location = await discovery.locate({ group, kind });
    if (location.state === 'not-served') return [];
    const listings = [];
    let isWhole = location.state === 'served';
    for (const namespace of namespaces ?? [undefined]) {
      if (location.state !== 'served') break;
      const collection = {
        ...location.served,
        namespace,
        labelSelector: ID_LABEL,
        metadataOnly: true,
      };
      try {
        listings.push(
          await listCollection(connection, collection, { quota, signal }),
        );
      } catch {
        isWhole = false;
      }
    }
    if (isWhole) listed += 1;
    else unlisted.push(kind);
    return listings.flatMap(({ objects }) => [...objects.values()]);
  }

  for (const kinds of rounds)
    for (const object of (await Promise.all(kinds.map(list))).flat()) {
      const { kind, namespace, labels } = object;
      const id = labels[ID_LABEL];
      if (id && !ids.has(id)) ids.set(id, { id, kind, namespace, labels });
    }
  return {
    ids: [...ids.keys()].sort().flatMap(id => ids.get(id) ?? []),
    unlisted: unlisted.sort(),
    listed,
  };
}
