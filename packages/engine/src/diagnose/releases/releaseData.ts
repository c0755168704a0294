import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { deploysLocally, inventoryOf } from '../../cluster/graph/inventoryOf';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { CSIDriver } from '../../cluster/kinds/storage/CSIDriver';
import {
  driverOf,
  PersistentVolume,
} from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StorageClass } from '../../cluster/kinds/storage/StorageClass';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  claimNamesOf,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';

export type ReleaseData =
  | { verdict: 'none' }
  | { verdict: 'some'; description: string; objects: ClusterObject[] }
  | { verdict: 'unknown'; description: string };

/** The drivers and storage classes that these objects provide. */
export function storageProvidedBy(objects: readonly ClusterObject[]): {
  drivers: string[];
  classes: string[];
} {
  const sockets = objects.flatMap(object =>
    (podSpecOf(object)?.volumes ?? []).flatMap(
      ({ hostPath }) => hostPath?.driver ?? [],
    ),
  );
  return {
    drivers: unique([
      ...objects.filter(CSIDriver.is).map(({ name }) => name),
      ...sockets,
    ]),
    classes: objects.filter(StorageClass.is).map(({ name }) => name),
  };
}

/** A storage driver owns no claims. Its data is every volume that it serves. */
export function volumesServedBy(
  graph: ClusterGraph,
  objects: readonly ClusterObject[],
): PersistentVolume[] {
  const { drivers, classes } = storageProvidedBy(objects);
  if (drivers.length + classes.length === 0) return [];
  return graph
    .list(PersistentVolume)
    .filter(
      volume =>
        drivers.includes(driverOf(volume) ?? '') ||
        classes.includes(volume.spec.storageClassName ?? ''),
    );
}

/** Whether an uninstall could lose or cut off data. `none` needs every read that could show otherwise. */
export function releaseData(
  graph: ClusterGraph,
  release: HelmRelease,
): ReleaseData {
  if (!deploysLocally(graph, release))
    return {
      verdict: 'unknown',
      description: 'it is installed in another cluster',
    };
  const members = graph.descendantsOf(release);
  const listedRefs: readonly Ref[] = [
    ...members,
    ...inventoryOf(graph, release),
  ];

  const served = volumesServedBy(graph, members);
  if (served.length > 0)
    return {
      verdict: 'some',
      description: `it serves ${listed(served.map(named))}`,
      objects: served,
    };

  const claims = unique([
    ...members.filter(PersistentVolumeClaim.is),
    ...members.flatMap(member => graph.targetsOf(member, 'mounts')),
  ]);
  const claimNames = unique(
    [
      ...claims,
      ...listedRefs.filter(({ kind }) => kind === PersistentVolumeClaim.kind),
    ]
      .map(({ name }) => name)
      .concat(members.flatMap(claimNamesOf)),
  );
  if (claimNames.length > 0)
    return {
      verdict: 'some',
      description: `it has the volume claim ${listed(claimNames.map(code))}`,
      objects: claims,
    };

  const stateful = members
    .filter(StatefulSet.is)
    .filter(({ spec }) => spec.volumeClaimTemplates?.length);
  if (stateful.length > 0)
    return {
      verdict: 'some',
      description: `${listed(stateful.map(named))} keeps data on volumes`,
      objects: stateful,
    };

  const opaque = listedRefs.find(
    ref =>
      isCustomKind(ref) ||
      ref.kind === Namespace.kind ||
      ref.kind === CustomResourceDefinition.kind,
  );
  if (opaque)
    return {
      verdict: 'unknown',
      description: `removing its ${named(opaque)} may remove data too`,
    };
  const unread =
    [PersistentVolume, CSIDriver, StorageClass].find(
      kind => !graph.wasRead(kind),
    ) ??
    (graph.wasRead(
      PersistentVolumeClaim,
      release.spec.targetNamespace ?? release.namespace,
    )
      ? undefined
      : PersistentVolumeClaim);
  if (unread)
    return {
      verdict: 'unknown',
      description: `${unread.kind} objects were not read`,
    };
  return members.length > 0
    ? { verdict: 'none' }
    : {
        verdict: 'unknown',
        description: 'none of its objects exists to judge by',
      };
}
